#include "core/lesson/lesson.h"
#include "core/schema/built_in.h"

#include <QFileInfo>

#include <algorithm>

// Qt's macro must stand outside any namespace.
static void registerLessons() {
    Q_INIT_RESOURCE(lessons);
}

namespace tfloupe {

const std::vector<LessonSummary>& builtInLessons() {
    static const std::vector<LessonSummary> lessons = [] {
        registerLessons();
        const std::vector<LessonSummary> found = listLessons(":/lessons");
        const Value topics = builtInJson("lessons.json")["topics"];
        std::vector<LessonSummary> ordered;
        for (const Value& topic : topics.elements())
            for (const Value& id : topic["lessons"].elements())
                if (const auto lesson = std::ranges::find(found, id.text(), &LessonSummary::id); lesson != found.end())
                    ordered.emplace_back(*lesson).topic = topic["name"].text();
        return ordered;
    }();
    return lessons;
}

Result<Lesson> openLesson(const std::string& name) {
    const auto exists = [](const std::string& path) { return QFileInfo::exists(QString::fromStdString(path)); };
    if (exists(name + "/lesson.md"))
        return readLesson(name);
    std::vector<std::string> ids;
    for (const LessonSummary& lesson : builtInLessons())
        if (ids.emplace_back(lesson.id) == name)
            return readLesson(lesson.folder);
    if (exists(name))
        return readLesson(name);
    return failure("{} is neither a folder nor one of the lessons: {}.", printable(name), joined(ids, ", "));
}

} // namespace tfloupe
