#include "core/lesson/lesson.h"

#include "core/lesson/claims.h"
#include "core/lesson/text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace tfloupe {
namespace {

LessonSummary summaryOfLesson(const std::string& folder, const LessonText& text) {
    static const QRegularExpression number(R"(^\d+-)");
    QString name = QDir(QDir(QString::fromStdString(folder)).absolutePath()).dirName();
    return {name.remove(number).toStdString(), folder, text.title, text.summary};
}

Value withoutMember(const Value& object, std::string_view name) {
    std::vector<Value::Member> members(object.members().begin(), object.members().end());
    std::erase_if(members, [&](const Value::Member& member) { return member.name == name; });
    return Value::object(std::move(members));
}

/// Writers tend to put the right choice last. The order comes from the texts, so it is the same wherever it is shown.
std::vector<Value> shuffledChoices(const StepText& step) {
    const std::span<const Value> written = step.settings["choices"].elements();
    std::vector<Value> choices(written.begin(), written.end());
    std::ranges::sort(choices, {}, [&](const Value& choice) {
        return QCryptographicHash::hash(QByteArray::fromStdString(step.title + choice["text"].text()),
                                        QCryptographicHash::Sha256);
    });
    return choices;
}

class StepReader {
public:
    explicit StepReader(std::string folder) : folder_(std::move(folder)) {}

    Result<LessonStep> read(const StepText& text) {
        constexpr std::array<std::string_view, 7> known{"recording", "address", "path",   "expect",
                                                        "try",       "reveal",  "choices"};
        const Value& settings = text.settings;
        if (settings.isAbsent())
            return failure("The step needs a `step` block that names its `recording`.");
        const Result<LessonView> view = allowOnly(settings, known).and_then([&] { return viewOf(settings); });
        if (!view)
            return failure(view.error());
        LessonStep step{text.title, std::string(trimmed(text.text)), *view};
        if (!settings["try"].isAbsent()) {
            if (!view->entry || view->entry.unit->document().isState() || !settings["try"].isString())
                return failure("`try` needs one text in single quotes, and the `address` of a resource in a plan.");
            step.playground = settings["try"].text();
        }
        if (!settings["reveal"].isAbsent() || !settings["choices"].isAbsent() || !text.answer.empty()) {
            Result<LessonQuestion> question = questionOf(text);
            if (!question)
                return failure(question.error());
            step.question = std::move(*question);
        }
        return step;
    }

private:
    Result<Recording::Shared> recording(const std::string& name) {
        if (name.empty() || name.starts_with('.') || name.find_first_of("/\\:") != name.npos)
            return failure("`recording` must be the name of a folder beside lesson.md.");
        const auto [found, isNew] = recordings_.try_emplace(name);
        if (isNew)
            found->second = readRecording(folder_ + '/' + name);
        return found->second;
    }

    static Result<void> pointAt(LessonView& view, const Value& address, const Value& path) {
        if (address.isAbsent())
            return path.isAbsent() ? Result<void>() : failure("`path` needs an `address`.");
        const Result<EntryRef> entry = view.recording->bundle->find(address.text());
        if (!entry)
            return failure("In the recording {}: {}", printable(view.recording->name), entry.error().message);
        view.entry = *entry;
        if (path.isAbsent())
            return {};
        const Result<Path> steps = parsePath(path.text());
        if (!steps)
            return failure(steps.error());
        const DiffTree::Shared tree = entry->unit->diff(*entry->entry);
        const Row* row = tree->find(*steps);
        if (!row)
            return failure("In the recording {}, {} has no row {}.", printable(view.recording->name),
                           printable(address.text()), printable(path.text()));
        view.path = row->path();
        return {};
    }

    Result<LessonView> viewOf(const Value& settings) {
        const Result<Recording::Shared> shown = recording(settings["recording"].text());
        if (!shown)
            return failure(shown.error());
        LessonView view{*shown};
        if (const Result<void> found = pointAt(view, settings["address"], settings["path"]); !found)
            return failure(found.error());
        if (settings["expect"].isAbsent())
            return view;
        const auto objection = contradiction(settings["expect"], view);
        if (!objection)
            return failure(objection.error());
        if (*objection)
            return failure("In the recording {}, {}.", printable((*shown)->name), **objection);
        return view;
    }

    Result<LessonQuestion> questionOf(const StepText& text) {
        constexpr std::array<std::string_view, 4> known{"recording", "address", "path", "expect"};
        const Value& reveal = text.settings["reveal"];
        const Value& choices = text.settings["choices"];
        if (reveal.isAbsent() || choices.elements().size() < 2 || trimmed(text.answer).empty())
            return failure("A question needs `reveal`, two or more `choices`, and text under `### Answer`.");
        const Result<LessonView> view = allowOnly(reveal, known).and_then([&] { return viewOf(reveal); });
        if (!view)
            return failure(view.error());
        LessonQuestion question{.reveal = *view, .explanation = std::string(trimmed(text.answer))};
        std::vector<std::string> objections;
        for (const Value& choice : shuffledChoices(text)) {
            if (choice["text"].text().empty() || choice.size() < 2)
                return failure("Each choice needs a `text` and a claim to test, such as `action: replace`.");
            const auto objection = contradiction(withoutMember(choice, "text"), *view);
            if (!objection)
                return failure(objection.error());
            if (*objection)
                objections.push_back(**objection);
            else
                question.answer = question.choices.size();
            question.choices.push_back(choice["text"].text());
        }
        if (objections.size() == choices.size())
            return failure("No choice is true of the recording {}: {}.", printable(view->recording->name),
                           joined(objections, "; "));
        if (objections.size() + 1 < choices.size())
            return failure("Several choices are true of the recording {}. Exactly one must be.",
                           printable(view->recording->name));
        return question;
    }

    std::string folder_;
    std::map<std::string, Result<Recording::Shared>> recordings_;
};

} // namespace

std::vector<LessonSummary> listLessons(const std::string& folder) {
    std::vector<LessonSummary> lessons;
    const QDir directory(QString::fromStdString(folder));
    for (const QString& name : directory.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const std::string path = directory.filePath(name).toStdString();
        if (const Result<LessonText> text = readLessonText(path))
            lessons.push_back(summaryOfLesson(path, *text));
    }
    return lessons;
}

Result<Lesson> readLesson(const std::string& folder) {
    const Result<LessonText> text = readLessonText(folder);
    if (!text)
        return failure(text.error());
    Lesson lesson{summaryOfLesson(folder, *text)};
    StepReader reader(folder);
    std::vector<std::string> mistakes;
    for (const StepText& written : text->steps) {
        if (Result<LessonStep> step = reader.read(written))
            lesson.steps.push_back(std::move(*step));
        else
            mistakes.push_back(fmt::format("lesson.md:{}: {}", written.line, step.error().message));
    }
    if (!mistakes.empty())
        return failure("{}", joined(mistakes, "\n"));
    return lesson;
}

} // namespace tfloupe
