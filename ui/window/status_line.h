#pragma once

#include "ui/window/workbench.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace tfloupe {

/// What is open and which schema is in use, and the progress of long work with a way to cancel it.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Workbench& bench);

private:
    void describeFile();
    void describeEntry();
    void showWork();
    void fitLabels();
    void resizeEvent(QResizeEvent* event) override;

    Workbench& bench_;
    QStringList fileParts_;
    QStringList entryParts_;
    QLabel* file_;
    QLabel* entry_;
    QLabel* work_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    /// Work that is over in a moment is not announced.
    QTimer patience_;
};

} // namespace tfloupe
