#include "ui/models/opener.h"

#include "core/analysis/comparison.h"
#include "ui/models/settings.h"
#include "ui/theme/strings.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QMimeData>
#include <QUrl>

namespace tfloupe {
namespace {

/// Long enough for `terraform show -json > plan.json` to pause between writes.
constexpr int settleMilliseconds = 400;

Result<Bundle::Shared> openReadyToShow(const OpenRequest& request, const Progress& progress) {
    try {
        return openBundle(request, progress.stage(0, 0.8)).map([](const Bundle::Shared& bundle) {
            // No row can be built before the secrets are known.
            for (const Unit::Shared& unit : bundle->units)
                unit->secrets();
            return bundle;
        });
    } catch (const std::bad_alloc&) {
        return failure(Error{Opener::tr("There is not enough memory for this input.").toStdString()});
    }
}

/// Standard input can be read once, so what it held is kept for the next schema or source.
Result<Opened> withInputRead(Opened opened, const Progress& progress) {
    if (!opened.request.pasted && opened.request.paths == std::vector<std::string>{"-"}) {
        const Result<Bytes::Shared> bytes = Bytes::read("-", progress);
        if (!bytes)
            return failure(bytes.error());
        opened.request.pasted = *bytes;
        opened.request.paths.clear();
    }
    return openReadyToShow(opened.request, progress).map([&](const Bundle::Shared& bundle) {
        opened.bundle = bundle;
        return opened;
    });
}

} // namespace

Opener::Opener(Session& session, QObject* parent) : QObject(parent), session_(session) {
    settle_.setSingleShot(true);
    settle_.setInterval(settleMilliseconds);
    connect(&settle_, &QTimer::timeout, this, &Opener::noticeChange);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
}

QString Opener::nameFor(const QStringList& paths) {
    if (paths.size() > 1)
        return tr("%1 files").arg(paths.size());
    return paths.value(0) == "-" ? tr("standard input")
                                 : toQt(printable(QFileInfo(QDir::cleanPath(paths.value(0))).fileName().toStdString()));
}

void Opener::open(const Opened& opened) {
    start(opened, false, false);
}

Opened Opener::describeFiles(const QStringList& paths, OpenRequest request) {
    for (const QString& path : paths)
        request.paths.push_back((path == "-" ? path : QFileInfo(path).absoluteFilePath()).toStdString());
    return {.request = std::move(request), .name = nameFor(paths)};
}

bool Opener::openDropped(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    if (!paths.isEmpty())
        openFiles(paths);
    else if (data.hasText())
        open({.request = {.pasted = Bytes::copyOf(data.text().toStdString())}, .name = tr("pasted text")});
    return !paths.isEmpty() || data.hasText();
}

void Opener::adopt(Opened opened) {
    job_.cancel();
    compared_ = std::move(opened);
    close();
}

void Opener::start(const Opened& opened, bool keepPlace, bool unasked) {
    const QString stamps = stampsOf(opened.request);
    job_.start([opened](const Progress& progress) { return withInputRead(opened, progress); },
               [this, attempted = opened, keepPlace, unasked, stamps](Result<Opened> result) {
                   if (result || unasked)
                       stamps_ = stamps;
                   if (!result) {
                       Q_EMIT failed(result.error(), attempted, unasked);
                       return;
                   }
                   if (!keepPlace && !result->isBundled && result->request.paths.size() == 1)
                       settings::addRecentFile(toQt(result->request.paths.front()));
                   compared_ = {};
                   session_.show(std::move(*result), keepPlace);
                   watch();
               });
}

void Opener::reload(const std::function<void(OpenRequest&)>& change) {
    // A lesson's recording has no file to read again.
    if (session_.opened().request.paths.empty() && !session_.opened().request.pasted)
        return;
    Opened again = compared_.bundle ? compared_ : session_.opened();
    if (change)
        change(again.request);
    // The user allowed one conversion of a binary plan. Reading the file anew asks again.
    again.request.mayRunTerraform &= bool(change);
    if (!compared_.bundle)
        return start(again, true, false);
    startComparison(again, true);
}

void Opener::compareWith(const QString& path) {
    comparedWith_ = path;
    if (session_.bundle())
        startComparison(compared_.bundle ? compared_ : session_.opened(), false);
}

void Opener::startComparison(const Opened& first, bool reloading) {
    OpenRequest second = first.request;
    second.pasted.reset();
    second.paths = {comparedWith_.toStdString()};
    second.mayRunTerraform = false;
    job_.start(
        [first, second, reloading](const Progress& progress) -> Result<std::pair<Opened, Comparison>> {
            const Result<Opened> one = reloading ? withInputRead(first, progress.stage(0, 0.3)) : first;
            const Result<Bundle::Shared> other = openBundle(second, progress.stage(0.3, 0.6));
            if (!one || !other)
                return failure(one ? other.error() : one.error());
            return compare(*one->bundle, **other, progress.stage(0.6, 1)).map([&](const Comparison& comparison) {
                return std::pair(*one, comparison);
            });
        },
        [this, reloading, name = nameFor({comparedWith_})](const Result<std::pair<Opened, Comparison>>& result) {
            if (!result) {
                Q_EMIT failed({result.error().message}, {.name = name}, false);
                return;
            }
            const auto& [one, comparison] = *result;
            compared_ = one;
            session_.show({.bundle = comparison.bundle,
                           .request = one.request,
                           .name = tr("%1 against %2").arg(one.name, name),
                           .columnTitles = {toQt(comparison.beforeTitle), toQt(comparison.afterTitle)}},
                          reloading);
        });
}

void Opener::close() {
    job_.cancel();
    session_.show(std::exchange(compared_, {}), false);
    watch();
}

QString Opener::stampsOf(const OpenRequest& request) {
    QString stamps;
    for (const std::string& path : request.paths) {
        const QFileInfo file(toQt(path));
        if (file.isFile())
            stamps += QStringLiteral("%1 %2;").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
    }
    return stamps;
}

void Opener::watch() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    // Reading a binary plan again would run Terraform, which the user allowed once.
    const Opened& opened = session_.opened();
    if (opened.isBundled || opened.request.mayRunTerraform)
        return;
    for (const std::string& path : opened.request.paths) {
        // The folder tells of a file that is replaced, not rewritten.
        const QFileInfo file(toQt(path));
        watcher_.addPath(file.path());
        if (file.isFile())
            watcher_.addPath(file.filePath());
    }
}

void Opener::noticeChange() {
    if (job_.isRunning())
        return settle_.start();
    watch();
    if (session_.bundle() && !compared_.bundle && stampsOf(session_.opened().request) != stamps_)
        start(session_.opened(), true, true);
}

} // namespace tfloupe
