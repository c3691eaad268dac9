#pragma once

#include "ui/widgets/rich_text.h"

namespace tfloupe {

/// The built-in lessons by topic.
class LessonsPage : public RichText {
    Q_OBJECT

public:
    LessonsPage();

Q_SIGNALS:
    void lessonRequested(const QString& id);
    void folderRequested();

private:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void fit();
    QString composePage(Links& links);

    /// None until it is first shown.
    int columns_ = 0;
};

} // namespace tfloupe
