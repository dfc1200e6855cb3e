#include "core/base/monitor.h"

bool monitor_init(monitor *self, const tilesift_run_options *options, tilesift_error *error) {
    self->options = options ? *options : (tilesift_run_options)TILESIFT_RUN_OPTIONS_INIT;
    atomic_init(&self->abandoned, false);
    self->pipes = NULL;
    return self->options.threads >= 0 ||
           error_argument(error, "--threads cannot be negative; 0 uses every core");
}

bool monitor_cancelled(const monitor *self) {
    return self->options.cancelled != NULL && self->options.cancelled(self->options.context);
}

bool monitor_check(const monitor *self, tilesift_error *error) {
    return !(atomic_load(&self->abandoned) || monitor_cancelled(self)) ||
           error_set(error, TILESIFT_CANCELLED, "interrupted");
}

void monitor_notice(const monitor *self, const char *format, ...) {
    if (self->options.notice == NULL)
        return;
    char message[sizeof(tilesift_error)];
    va_list arguments;
    va_start(arguments, format);
    message_format(message, sizeof message, format, arguments);
    va_end(arguments);
    self->options.notice(self->options.context, message);
}

void monitor_progress(const monitor *self, uint64_t done, uint64_t total) {
    if (self->options.progress != NULL)
        self->options.progress(self->options.context, done, total);
}
