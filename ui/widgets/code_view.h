#pragma once

#include "core/report/styled_text.h"
#include "ui/highlight/highlight.h"
#include "ui/models/job.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace tfloupe {

class RangeHighlighter;

/// Read-only code, coloured behind the scenes. A line's tone is its background.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeView();

    /// Lines are numbered from `firstNumber`, unless that is 0.
    void showLines(StyledText lines, Language language, int firstNumber = 0);
    void showText(std::string_view text, Language language);
    void scrollToNumber(int number);
    /// From now on it is as tall as its text, up to a dozen lines or so.
    void fitHeightToText() { fitsText_ = true; }
    /// A long text appears, and is coloured, a portion at a time.
    bool isFilling() const { return shown_ < lines_.size() || coloured_ < shown_; }

private:
    void rebuild();
    void showEvent(QShowEvent* event) override;
    void findColours();
    std::size_t endOfPortion(std::size_t first, std::size_t end) const;
    void appendSome();
    void colourSome();
    void fitHeight();
    void paintGutter();
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    StyledText lines_;
    std::size_t shown_ = 0;
    std::size_t coloured_ = 0;
    QTimer later_;
    Language language_ = Language::Plain;
    int firstNumber_ = 0;
    bool fitsText_ = false;
    QWidget* gutter_;
    RangeHighlighter* highlighter_;
    bool awaitsColours_ = false;
    Job job_{this};
};

StyledText plainLines(std::string_view text);

} // namespace tfloupe
