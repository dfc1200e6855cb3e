// Reports with other columns than the default ones, or in another form.
#include "report_job.hpp"

namespace {

void add_columns_case(const std::string &name, const char *columns,
                      std::string (*format_row)(const Entry &)) {
    add_case("columns/" + name, [=] {
        ReportJob job;
        job.options.columns = columns;
        job.format_row = format_row;
        return job.checked();
    });
}

Workload kept_fields() {
    ReportJob job;
    job.lines = "word\tcount\n" + with_line_ends(job.lines, "\t12345\n");
    job.options.keep = "all";
    job.format_row = [](const Entry &entry) { return default_row(entry) + ",12345"; };
    return job.checked();
}

Workload json_lines() {
    ReportJob job;
    job.options.to = "jsonl";
    job.options.no_header = false;
    job.format_row = json_row;
    return job.checked();
}

} // namespace

void add_column_cases() {
    add_columns_case("length", "word,score,blanks,status,length",
                     [](const Entry &entry) { return default_row(entry) + "," + length_cell(entry); });
    add_columns_case("reordered", "line,score,word", [](const Entry &entry) {
        return std::to_string(entry.line) + "," + score_cell(entry) + "," + entry.word;
    });
    add_columns_case("alphagram", "word,alphagram",
                     [](const Entry &entry) { return entry.word + "," + alphagram_cell(entry); });
    add_columns_case("tiles", "word,tiles,score", [](const Entry &entry) {
        return entry.word + "," + tiles_cell(entry) + "," + score_cell(entry);
    });
    add_columns_case("combinations", "word,combinations",
                     [](const Entry &entry) { return entry.word + "," + combinations_cell(entry); });
    add_case("columns/keep_all", kept_fields);
    add_case("columns/jsonl", json_lines);
}
