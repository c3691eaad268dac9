#pragma once

#include "ui/widgets/rich_text.h"

#include <QTextBlockFormat>
#include <QTimer>

namespace tfloupe {

/// One paragraph of a `LineBrowser`.
struct BrowserLine {
    /// Rich text without paragraphs or tables. A tab moves to the format's next stop.
    Composer compose;
    QTextBlockFormat format;
    /// What Space does. If it is set, the line's first link does the same, and the arrow keys pass over it.
    std::function<void()> tick;
    /// For a screen reader. By default, the line's text.
    std::function<QString()> describe;
};

/// Rich text that is worked line by line with the arrow keys. It takes in new content a few lines at a time, and only
/// those that differ, so that the window is never held and the reader keeps their place.
class LineBrowser : public RichText {
    Q_OBJECT

public:
    LineBrowser();

    void setLines(std::vector<BrowserLine> lines);
    bool isFilling() const { return timer_.isActive(); }

private:
    struct Shown {
        BrowserLine line;
        QString html;
        Links links;
    };

    void fill();
    void showLine(int number);
    /// Selects the line's main link. False if it has none.
    bool goToLine(int number);
    void markCurrentLine();
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    std::vector<BrowserLine> wanted_;
    /// One for each block of the document.
    std::vector<Shown> shown_;
    /// The lines before it are up to date.
    std::size_t filled_ = 0;
    QTimer timer_;
};

} // namespace tfloupe
