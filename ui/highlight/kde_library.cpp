#include "core/system/process.h"
#include "ui/highlight/highlight.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>

#include <mutex>

namespace tfloupe {
namespace {

class RangeCollector : public KSyntaxHighlighting::AbstractHighlighter {
public:
    LineFormats collect(const QString& text) {
        KSyntaxHighlighting::State state;
        for (const QStringView line : QStringView(text).split('\n')) {
            lines_.emplaceBack();
            state = highlightLine(line, state);
        }
        return lines_;
    }

protected:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override {
        if (length > 0 && format.hasTextColor(theme()))
            lines_.last().append({offset, length, format.textColor(theme())});
    }

private:
    LineFormats lines_;
};

const KSyntaxHighlighting::Repository* newKdeRepository() {
    auto* repository = new KSyntaxHighlighting::Repository;
    // Where the library is built in, its definitions come with the program.
    if (repository->themes().isEmpty())
        repository->addCustomSearchPath(QString::fromStdString(installedPath("share/tfloupe/highlighting")));
    return repository;
}

} // namespace

LineFormats highlightWithKde(const QString& text, const QString& definition, const QString& themeName) {
    // Definitions load on first use, and not safely across threads.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    // Never destroyed: it must not outlive the application in a destructor, and is wanted until then.
    static const auto* repository = newKdeRepository();
    RangeCollector collector;
    collector.setDefinition(repository->definitionForName(definition));
    collector.setTheme(repository->theme(themeName));
    return collector.collect(text);
}

} // namespace tfloupe
