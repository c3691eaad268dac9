#include "ui/widgets/code_view.h"

#include "core/value/text.h"
#include "ui/theme/strings.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QSyntaxHighlighter>

#include <cmath>

namespace tfloupe {
namespace {
constexpr std::size_t mostCodeLines = 5000;
constexpr std::size_t longestCodeLine = 2000;
/// Qt lays text out on the UI thread, so it is given this much between two events.
constexpr std::size_t codeLinesAtOnce = 150;
constexpr std::size_t codeBytesAtOnce = 8000;
} // namespace

class RangeHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    LineFormats formats;

private:
    void highlightBlock(const QString& /*text*/) override {
        for (const FormatRange& range : formats.value(currentBlock().blockNumber()))
            setFormat(range.start, range.length, range.colour);
    }
};

StyledText plainLines(std::string_view text) {
    StyledText lines;
    for (std::string_view line : splitLines(text)) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        lines.push_back({escaped(line, Escaping::Block)});
    }
    return lines;
}

CodeView::CodeView() : gutter_(new QWidget(this)), highlighter_(new RangeHighlighter(document())) {
    setReadOnly(true);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFrameShape(QFrame::NoFrame);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(8);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    later_.setSingleShot(true);
    connect(&later_, &QTimer::timeout, this, [this] { shown_ < lines_.size() ? appendSome() : colourSome(); });
    connect(&theme(), &Theme::changed, this, &CodeView::rebuild);
    rebuild();
}

void CodeView::showLines(StyledText lines, Language language, int firstNumber) {
    if (const std::size_t count = lines.size(); count > mostCodeLines) {
        lines.resize(mostCodeLines);
        lines.push_back({tr("… and %L1 more lines. The Attributes tab and `tfloupe-cli show` have them all.")
                             .arg(count - mostCodeLines)
                             .toStdString()});
    }
    for (StyledLine& line : lines)
        line.text = elided(line.text, longestCodeLine);
    lines_ = std::move(lines);
    language_ = language;
    firstNumber_ = firstNumber;
    rebuild();
}

void CodeView::showText(std::string_view text, Language language) {
    showLines(plainLines(text), language);
}

void CodeView::rebuild() {
    setFont(theme().codeFont());
    const QFontMetrics metrics(theme().codeFont());
    setTabStopDistance(4 * metrics.horizontalAdvance(' '));
    const int gutterWidth =
        firstNumber_ ? metrics.horizontalAdvance(QString::number(firstNumber_ + lines_.size())) + 20 : 0;
    setViewportMargins(gutterWidth, 0, 0, 0);
    gutter_->setGeometry(0, 0, gutterWidth, height());

    highlighter_->formats.clear();
    clear();
    shown_ = 0;
    coloured_ = lines_.size();
    appendSome();
    moveCursor(QTextCursor::Start);
    fitHeight();

    job_.cancel();
    awaitsColours_ = !lines_.empty() && language_ != Language::Plain;
    if (isVisible())
        findColours();
}

void CodeView::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    findColours();
}

void CodeView::findColours() {
    if (!std::exchange(awaitsColours_, false))
        return;
    QStringList texts;
    for (const StyledLine& line : lines_)
        texts << toQt(line.text);
    job_.start([text = texts.join('\n'), language = language_,
                dark = theme().isDark()](const Progress&) { return highlight(text, language, dark); },
               [this](LineFormats formats) {
                   highlighter_->formats = std::move(formats);
                   coloured_ = 0;
                   colourSome();
               });
}

std::size_t CodeView::endOfPortion(std::size_t first, std::size_t end) const {
    std::size_t last = first;
    for (std::size_t bytes = 0; last < std::min(end, first + codeLinesAtOnce) && bytes < codeBytesAtOnce; ++last)
        bytes += lines_[last].text.size();
    return last;
}

void CodeView::appendSome() {
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    for (const std::size_t end = endOfPortion(shown_, lines_.size()); shown_ < end; ++shown_) {
        const StyledLine& line = lines_[shown_];
        QTextBlockFormat format;
        if (line.tone > Tone::Strong)
            format.setBackground(colours().of(line.tone).wash);
        if (shown_ == 0)
            cursor.setBlockFormat(format);
        else
            cursor.insertBlock(format);
        cursor.insertText(toQt(line.text));
    }
    cursor.endEditBlock();
    if (isFilling())
        later_.start();
}

void CodeView::colourSome() {
    QTextCursor together(document());
    together.beginEditBlock();
    for (const std::size_t end = endOfPortion(coloured_, shown_); coloured_ < end; ++coloured_)
        highlighter_->rehighlightBlock(document()->findBlockByNumber(static_cast<int>(coloured_)));
    together.endEditBlock();
    if (coloured_ < shown_)
        later_.start();
}

void CodeView::scrollToNumber(int number) {
    while (shown_ < lines_.size() && firstNumber_ + static_cast<int>(shown_) <= number)
        appendSome();
    if (const QTextBlock block = document()->findBlockByNumber(number - firstNumber_); block.isValid()) {
        setTextCursor(QTextCursor(block));
        centerCursor();
    }
}

void CodeView::fitHeight() {
    if (!fitsText_)
        return;
    const int tallest = theme().zoomed(260);
    qreal text = document()->documentMargin();
    for (QTextBlock block = document()->begin(); block.isValid() && text < tallest; block = block.next())
        text += blockBoundingRect(block).height();
    setFixedHeight(std::min(static_cast<int>(std::ceil(text)) + 2 * frameWidth() + 3, tallest));
}

void CodeView::paintGutter() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), colours().panel);
    painter.setPen(colours().muted);
    painter.setFont(theme().codeFont());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > gutter_->height())
            break;
        painter.drawText(QRectF(0, line.top(), gutter_->width() - 8, line.height()), Qt::AlignRight,
                         QString::number(firstNumber_ + block.blockNumber()));
    }
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_->resize(gutter_->width(), height());
    fitHeight();
}

} // namespace tfloupe
