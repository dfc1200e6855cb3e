/* Lines that are typed at a terminal, with editing and history from libedit. */
#pragma once

#include "core/base/buffer.h"

/* Loads libedit, which no other command should wait for. False if it is missing, or there is no terminal. */
bool line_editor_open(void);
/* Replaces `line`. False at the end of the input. */
bool line_editor_read(const char *prompt, buffer *line);
