#pragma once

#include "core/lesson/lesson.h"
#include "ui/models/opener.h"
#include "ui/widgets/rich_text.h"

class QPushButton;

namespace tfloupe {

/// Steps through a lesson, steering the ordinary window to the rows that it speaks of.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(Session& session, Opener& opener);

    /// A bundled lesson's name, or a folder.
    void open(const QString& name);
    bool isTeaching() const { return lesson_ != nullptr; }
    /// Finishes, and goes back to what the user had open.
    void leave();

Q_SIGNALS:
    void begun();
    void ended();
    /// What was open before the lesson is shown again.
    void returned();
    /// The learner has yet to predict.
    void askingChanged(bool isAsking);
    void placeRequested(tfloupe::EntryRef ref, const tfloupe::Path& path);
    void exported(const QString& path);
    void failed(const tfloupe::Error& error);

private:
    const LessonStep& step() const { return lesson_->steps.at(step_); }
    const LessonView& view() const;
    void goToStep(std::size_t index);
    void choose(std::size_t choice);
    void present();
    void openPlayground();
    void offerExport();
    void finish();
    QString composeStep(Links& links);
    QString composeQuestion(const LessonQuestion& question, Links& links);

    Session& session_;
    Opener& opener_;
    std::shared_ptr<const Lesson> lesson_;
    std::size_t step_ = 0;
    std::map<std::size_t, std::size_t> choices_;
    /// What the user had open, and where, to return to.
    Opened interrupted_;
    EntryRef interruptedAt_;
    RichText* text_;
    QPushButton* back_;
    QPushButton* next_;
    Job job_{this};
    Job export_{this};
};

} // namespace tfloupe
