#pragma once

#include "core/bundle/bundle.h"
#include "core/console/apply_log.h"

// Lessons, as docs/lessons.md describes them. A folder may be on disk or in Qt's resources (`:/lessons`).
namespace tfloupe {

/// A plan or a state with its configuration, ready to show.
struct Recording {
    using Shared = std::shared_ptr<const Recording>;

    /// Its folder's name.
    std::string name;
    /// With the `.tf` files as its read-only source, and `schema.json` if there is one.
    Bundle::Shared bundle;
    /// The failed apply that came before it, or null.
    ApplyLog::Shared log;
    /// What `terraform plan` complained of, to show beside the step. If it made no plan at all, `bundle` is the
    /// state. Secrets are hidden, and it is escaped for display but for its newlines.
    std::string error;
};

/// What the window shows and selects.
struct LessonView {
    Recording::Shared recording;
    /// In the recording's bundle. Empty if the lesson points at no entry.
    EntryRef entry;
    /// A row of the entry. Empty if the lesson points at none.
    Path path;
};

struct LessonQuestion {
    /// Markdown, a line each. Shuffled, the same way each time.
    std::vector<std::string> choices;
    /// The one choice that is true of `reveal`.
    std::size_t answer = 0;
    /// To show once the learner has chosen, and not before.
    LessonView reveal;
    /// Markdown, likewise.
    std::string explanation;
};

struct LessonStep {
    std::string title;
    /// Markdown. If there is a question, this ends by asking it.
    std::string text;
    LessonView view;
    std::optional<LessonQuestion> question;
    /// Offer the `ignore_changes` playground for `view`, starting with this text, which may be empty.
    std::optional<std::string> playground;
};

struct LessonSummary {
    /// The folder's name without its leading number: "drift".
    std::string id;
    std::string folder;
    std::string title;
    /// One plain sentence.
    std::string summary;
    /// To group the built-in lessons by: "Reading a plan". Empty but in `builtInLessons`.
    std::string topic;
};

struct Lesson : LessonSummary {
    /// At least one.
    std::vector<LessonStep> steps;
};

/// The lessons in the folders below `folder`, by name. Quick: it opens no recording, and passes over what it cannot
/// read.
std::vector<LessonSummary> listLessons(const std::string& folder);

/// In the order to take them, with those of a topic together.
const std::vector<LessonSummary>& builtInLessons();

/// By a lesson's folder, or else by the id of a built-in one.
Result<Lesson> openLesson(const std::string& name);

/// Opens the recordings and checks all that the lesson says of them. The error lists every mistake, a line each.
Result<Lesson> readLesson(const std::string& folder);

Result<Recording::Shared> readRecording(const std::string& folder);

} // namespace tfloupe
