// Splitting, each kernel and row formatting, on input that is in cache as it is in the pipeline.
#include "harness.hpp"
#include "reference.hpp"
#include "stages.h"

namespace {

constexpr std::size_t kLines = 16384;

struct Fixture {
    std::string lines;
    std::shared_ptr<tilesift_scorer> scorer;
    std::shared_ptr<stages> parts;

    Fixture(const char *language, const char *kernel)
        : lines(corpus(language, kLines)), scorer(make_scorer(language, kernel)),
          parts(stages_new(scorer.get(), lines.data(), lines.size()), stages_free) {
        expect(parts != nullptr, "the stages to be ready");
    }

    template <typename Stage> Workload timing(Stage stage) const {
        return {[*this, stage] { stage(parts.get()); }, kLines, lines.size()};
    }
};

void add_kernel_case(const std::string &name, const char *language, const char *kernel) {
    add_case(name, [=] {
        Fixture fixture(language, kernel);
        stages_score(fixture.parts.get());
        expect(stages_scored_right(fixture.parts.get()), "the general path's verdicts");
        return fixture.timing(stages_score);
    });
}

void add_cases_for(const char *kernel) {
    add_case(std::string("split/") + kernel, [=] {
        Fixture fixture("english", kernel);
        expect(stages_split(fixture.parts.get()) == kLines, "every line");
        return fixture.timing(stages_split);
    });
    add_kernel_case(std::string("kernel/") + kernel, "english", kernel);
    add_kernel_case(std::string("kernel/polish/") + kernel, "polish", kernel);
    add_case(std::string("rows/") + kernel, [=] {
        Fixture fixture("english", kernel);
        expect(stages_format(fixture.parts.get()) == reference_report(fixture.lines), "the reference rows");
        return fixture.timing(stages_format);
    });
}

bool runs_here(const char *kernel) {
    try {
        return make_scorer("english", kernel) != nullptr;
    } catch (const std::exception &) {
        return false;
    }
}

} // namespace

void add_stage_cases() {
    for (const char *kernel : {"portable", "avx2", "avx512", "neon"})
        if (runs_here(kernel))
            add_cases_for(kernel);
}
