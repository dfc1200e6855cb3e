#include "report_job.hpp"

ReportJob::ReportJob(std::string list, std::size_t times_named)
    : lines(std::move(list)), scorer(make_scorer("english")), entries(judge_lines(lines)),
      copies(times_named) {
    options.no_header = true;
    rows.reserve(copies * entries.size());
    for (std::size_t copy = 0; copy < copies; copy++)
        for (const Entry &entry : entries)
            rows.push_back(&entry);
}

void ReportJob::keep_rows(const std::function<bool(const Entry &)> &passes) {
    std::vector<const Entry *> kept;
    for (const Entry *row : rows)
        if (passes(*row))
            kept.push_back(row);
    expect(!kept.empty() && kept.size() < rows.size(), "a corpus of which the filter keeps a part");
    rows = std::move(kept);
}

Workload ReportJob::checked() const {
    auto write_to = [scorer = scorer, path = scratch_file("list.txt", lines), copies = copies,
                     options = options, excluded = excluded, threads = threads](const std::string &report) {
        tilesift_batch_options complete = options;
        complete.report = report.c_str();
        const char *const excludes[] = {excluded.empty() ? nullptr : excluded.c_str(), nullptr};
        complete.excludes = excludes;
        score_copies(scorer.get(), path, copies, complete, threads);
    };
    std::string report = scratch_file("report");
    write_to(report);

    // The copies share their entries, so each is formatted once.
    std::vector<std::string> formatted(entries.size());
    std::string wanted;
    for (const Entry *row : rows) {
        std::string &text = formatted[row->line - 1];
        if (text.empty())
            text = format_row(*row) + "\n";
        wanted += text;
    }
    expect(read_file(report) == wanted, "the reference report");
    return {[write_to] { write_to("/dev/null"); }, copies * entries.size(), copies * lines.size()};
}
