#include "core/lesson/lesson.h"

#include "app/command.h"
#include "core/report/lesson_page.h"
#include "core/value/json.h"

namespace tfloupe {
namespace {

void printLesson(const Lesson& lesson) {
    StyledText lines{{printable(lesson.title), Tone::Strong}};
    std::size_t number = 0;
    for (const LessonStep& step : lesson.steps) {
        lines.push_back({fmt::format("{:>3}. {}", ++number, printable(step.title))});
        if (step.question)
            lines.push_back({"     Answer: " + printable(step.question->choices[step.question->answer]), Tone::Muted});
    }
    lines.push_back({"Every row and claim agrees with its recording.", Tone::New});
    Call::print(lines);
}

void printLessonJson(const Lesson& lesson) {
    std::vector<std::string> steps;
    steps.reserve(lesson.steps.size());
    for (const LessonStep& step : lesson.steps)
        steps.push_back(fmt::format(R"({{"title": {}, "answer": {}}})", quoteJson(step.title),
                                    step.question ? quoteJson(step.question->choices[step.question->answer]) : "null"));
    Call::write(fmt::format("{{\"id\": {}, \"title\": {}, \"steps\": [{}]}}\n", quoteJson(lesson.id),
                            quoteJson(lesson.title), joined(steps, ", ")));
}

Result<Exit> runLesson(const Call& call) {
    if (call.isSet("html") && call.wantsJson())
        return failure("Use either --html or --json.");
    return openLesson(call.arguments()[0]).map([&](const Lesson& lesson) {
        if (call.isSet("html"))
            Call::write(lessonPage(lesson));
        else
            (call.wantsJson() ? printLessonJson : printLesson)(lesson);
        return Exit::Done;
    });
}

const CommandRegistration lessonCommand({
    .name = "lesson",
    .synopsis = "DIR|NAME [--html]",
    .description = "Check a lesson against its recordings, and list its steps and answers.",
    .options = {{"html", "Write the lesson as one web page instead."}},
    .run = runLesson,
});

} // namespace
} // namespace tfloupe
