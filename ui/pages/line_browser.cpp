#include "ui/pages/line_browser.h"

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextDocumentFragment>

namespace tfloupe {

LineBrowser::LineBrowser() {
    document()->setUndoRedoEnabled(false);
    connect(&timer_, &QTimer::timeout, this, &LineBrowser::fill);
    // The base class has emptied the document by now.
    connect(&theme(), &Theme::changed, this, [this] { shown_.clear(); });
    connect(this, &QTextEdit::cursorPositionChanged, this, &LineBrowser::markCurrentLine);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        if (const std::size_t number = url.toString().section('/', 0, 0).toUInt(); number < shown_.size())
            shown_[number].links.follow(url.toString().section('/', 1));
    });
    setFont(theme().font());
}

void LineBrowser::setLines(std::vector<BrowserLine> lines) {
    wanted_ = std::move(lines);
    filled_ = 0;
    if (wanted_.size() < shown_.size()) {
        QTextCursor rest(document()->findBlockByNumber(static_cast<int>(wanted_.size())));
        rest.movePosition(QTextCursor::PreviousCharacter);
        rest.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
        rest.removeSelectedText();
        shown_.resize(wanted_.size());
    }
    timer_.start();
}

void LineBrowser::fill() {
    constexpr int mostMilliseconds = 4;
    const int current = textCursor().hasSelection() ? textCursor().blockNumber() : -1;
    const int begin = textCursor().selectionStart() - textCursor().block().position();
    const int length = textCursor().selectionEnd() - textCursor().selectionStart();
    const int scrolled = verticalScrollBar()->value();
    QElapsedTimer spent;
    for (spent.start(); filled_ < wanted_.size() && spent.elapsed() < mostMilliseconds; ++filled_)
        showLine(static_cast<int>(filled_));
    if (filled_ == wanted_.size())
        timer_.stop();
    // A tick leaves the keys on the same link. Otherwise the cursor would follow what is added.
    const QTextBlock block = document()->findBlockByNumber(std::max(current, 0));
    QTextCursor cursor(block);
    if (current >= 0 && begin >= 0 && begin + length < block.length()) {
        cursor.setPosition(block.position() + begin);
        cursor.setPosition(block.position() + begin + length, QTextCursor::KeepAnchor);
    }
    if (cursor != textCursor() || cursor.anchor() != textCursor().anchor()) {
        setTextCursor(cursor);
        verticalScrollBar()->setValue(scrolled);
    }
    markCurrentLine();
}

void LineBrowser::showLine(int number) {
    const bool isNew = number == std::ssize(shown_);
    Shown next{wanted_[number]};
    next.html = next.line.compose(next.links).replace("<a href=\"", QStringLiteral("<a href=\"%1/").arg(number));
    if (isNew || next.html != shown_[number].html || next.line.format != shown_[number].line.format) {
        QTextCursor cursor(isNew ? document()->lastBlock() : document()->findBlockByNumber(number));
        cursor.beginEditBlock();
        cursor.movePosition(QTextCursor::EndOfBlock, isNew ? QTextCursor::MoveAnchor : QTextCursor::KeepAnchor);
        if (isNew && number > 0)
            cursor.insertBlock({}, {});
        cursor.removeSelectedText();
        cursor.insertFragment(
            QTextDocumentFragment::fromHtml("<span style=\"white-space:pre-wrap\">" + next.html + "</span>"));
        cursor.setBlockFormat(next.line.format);
        cursor.endEditBlock();
    }
    (isNew ? shown_.emplace_back() : shown_[number]) = std::move(next);
}

bool LineBrowser::goToLine(int number) {
    const QString link = QStringLiteral("%1/do:%2").arg(number).arg(shown_[number].line.tick ? 1 : 0);
    const QTextBlock block = document()->findBlockByNumber(number);
    QTextCursor cursor(block);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        if (range.format.anchorHref() != link)
            continue;
        if (!cursor.hasSelection())
            cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
    }
    if (!cursor.hasSelection())
        return false;
    // With its neighbours in sight, so that no heading or last sentence is cut off.
    for (const QTextBlock& beside : {block.previous(), block.next(), block})
        if (beside.isValid())
            setTextCursor(QTextCursor(beside));
    setTextCursor(cursor);
    return true;
}

void LineBrowser::markCurrentLine() {
    const QTextBlock block = textCursor().block();
    if (!hasFocus() || !textCursor().hasSelection() || block.blockNumber() >= std::ssize(shown_))
        return setExtraSelections({});
    ExtraSelection mark{QTextCursor(block), {}};
    mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    mark.format.setBackground(colours().selection);
    setExtraSelections({mark});
    const BrowserLine& line = shown_[block.blockNumber()].line;
    setAccessibleDescription(line.describe ? line.describe() : block.text().simplified());
}

void LineBrowser::keyPressEvent(QKeyEvent* event) {
    const int count = static_cast<int>(shown_.size());
    const int current = textCursor().hasSelection() ? textCursor().blockNumber() : -1;
    const int key = event->modifiers() & ~Qt::KeypadModifier ? 0 : event->key();
    const int step = key == Qt::Key_Down || key == Qt::Key_Home ? 1 : key == Qt::Key_Up || key == Qt::Key_End ? -1 : 0;
    const int from = key == Qt::Key_Home ? -1 : key == Qt::Key_End ? count : current;
    for (int number = from + step; step != 0 && number >= 0 && number < count; number += step)
        if (goToLine(number))
            return;
    if (key == Qt::Key_Space && current >= 0 && current < count && shown_[current].line.tick)
        return std::function(shown_[current].line.tick)();
    if (event->text() == "/")
        return event->ignore();
    RichText::keyPressEvent(event);
}

void LineBrowser::focusInEvent(QFocusEvent* event) {
    RichText::focusInEvent(event);
    markCurrentLine();
}

void LineBrowser::focusOutEvent(QFocusEvent* event) {
    RichText::focusOutEvent(event);
    markCurrentLine();
}

} // namespace tfloupe
