#include "core/report/html_page.h"

#include "core/report/report_content.h"

namespace tfloupe {
namespace {

constexpr std::string_view reportStyle = R"(
:root { color-scheme: light dark; --page: #fff; --panel: #f6f7f9; --line: #d8dce2; --text: #1f2328; --muted: #59626d;
  --new: #0a56a8; --old: #b0350c; --update: #805600; --replace: #7028b8; }
@media (prefers-color-scheme: dark) {
  :root { --page: #16181c; --panel: #1f2228; --line: #383d46; --text: #e3e6ea; --muted: #a0a8b3;
    --new: #7db8f5; --old: #ff9a76; --update: #e6b84f; --replace: #c9a0f7; } }
body { background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; max-width: 68rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.45rem; margin: 0 0 .6rem; }
h2 { font-size: 1.05rem; margin: 1.7rem 0 .5rem; }
h2 span, footer, .muted { color: var(--muted); font-weight: normal; }
code, pre, .sign { font: .87rem/1.45 ui-monospace, "DejaVu Sans Mono", monospace; }
a { color: inherit; text-decoration-color: var(--line); text-underline-offset: 3px; }
nav a, .chip { display: inline-block; border: 1px solid; border-radius: 1rem; padding: 0 .6rem; font-size: .85rem;
  text-decoration: none; margin: .1rem 0; }
ul { list-style: none; margin: 0; padding: 0; }
li, summary { padding: .3rem 0; }
li, details { border-top: 1px solid var(--line); }
li p { margin: 0 0 0 2.6rem; }
summary { cursor: pointer; }
details > div { margin: 0 0 .8rem 1rem; }
details > div p { margin: .3rem 0; }
details details { border: 0; }
pre, blockquote, .caution { background: var(--panel); border-radius: 6px; margin: .4rem 0; padding: .6rem .8rem; }
pre { overflow-x: auto; }
blockquote { white-space: pre-wrap; }
.caution { border-left: 4px solid var(--update); }
.sign { display: inline-block; width: 2.6rem; font-weight: bold; }
.new { color: var(--new); } .old { color: var(--old); } .update { color: var(--update); }
.replace { color: var(--replace); } .strong { font-weight: bold; }
.verdict { font-size: 1.15rem; font-weight: bold; }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-top: 1px solid var(--line); }
table { border-collapse: collapse; }
footer { margin-top: 2rem; font-size: .85rem; }
)";

} // namespace

std::string pageOpening(std::string_view title, std::string_view style) {
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{0}</title>\n<style>{1}{2}</style>\n</head>\n<body>\n<h1>{0}</h1>\n",
        escapedHtml(title), reportStyle, style);
}

std::string_view toneClass(Tone tone) {
    constexpr std::array<std::string_view, 7> names{"plain", "muted", "strong", "new", "old", "update", "replace"};
    return names.at(static_cast<std::size_t>(tone));
}

std::string diffHtml(const StyledText& lines) {
    std::string html = "<pre>";
    for (const StyledLine& line : lines)
        html += line.tone == Tone::Plain
                    ? escapedHtml(line.text) + '\n'
                    : fmt::format("<span class=\"{}\">{}</span>\n", toneClass(line.tone), escapedHtml(line.text));
    return html + "</pre>";
}

} // namespace tfloupe
