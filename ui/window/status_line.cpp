#include "ui/window/status_line.h"

#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QProgressBar>

namespace tfloupe {

StatusLine::StatusLine(Workbench& bench)
    : bench_(bench), file_(styled(named(makePlainLabel(), "fileStatus"), "muted")),
      entry_(styled(named(makePlainLabel(), "schemaStatus"), "muted")), work_(styled(makePlainLabel(), "muted")),
      progress_(named(new QProgressBar, "progress", tr("Progress"))),
      cancel_(styled(makeButton("cancelWork", {}, this,
                                [this] {
                                    if (bench_.opener.job().isRunning())
                                        bench_.opener.job().cancel();
                                    else if (bench_.analysis.isStopped())
                                        bench_.analysis.resume();
                                    else
                                        bench_.analysis.stop();
                                    showWork();
                                }),
                     "flat")) {
    setSizeGripEnabled(false);
    file_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    entry_->setMinimumWidth(1);
    progress_->setTextVisible(false);
    progress_->setFixedWidth(140);
    QBoxLayout* row = makeRow({file_, work_, progress_, cancel_, entry_}, {10, 0, 10, 0}, 10);
    row->setStretchFactor(file_, 1);
    addWidget(wrapLayout(row), 1);

    patience_.setSingleShot(true);
    patience_.setInterval(150);
    connect(&patience_, &QTimer::timeout, this, &StatusLine::showWork);
    for (Job* job : {&bench_.opener.job(), &bench_.analysis.job()}) {
        connect(job, &Job::advanced, this,
                [this](double fraction) { progress_->setValue(static_cast<int>(fraction * 100)); });
        connect(job, &Job::runningChanged, this, [this](bool running) {
            progress_->setValue(0);
            if (running && !patience_.isActive())
                patience_.start();
            else if (!running)
                // Queued, as one stage's end is often the next one's start.
                QMetaObject::invokeMethod(
                    this,
                    [this] {
                        if (!progress_->isHidden())
                            showWork();
                    },
                    Qt::QueuedConnection);
        });
    }
    connect(&bench_.session, &Session::bundleChanged, this, &StatusLine::describeFile);
    connect(&bench_.session, &Session::entryChanged, this, &StatusLine::describeEntry);
    showWork();
}

void StatusLine::describeFile() {
    QStringList parts;
    if (const Bundle::Shared& bundle = bench_.session.bundle()) {
        parts << bench_.session.opened().name;
        if (bundle->units.size() > 1) {
            parts << (bench_.session.isConfiguration() ? tr("%1 modules") : tr("%1 plans")).arg(bundle->units.size());
        } else if (const Document& document = bundle->units.front()->document();
                   document.format == Document::Format::PlanText) {
            parts << tr("console text");
        } else if (!document.terraformVersion.empty()) {
            parts << (document.isOpenTofu() ? "OpenTofu " : "Terraform ") +
                         toQt(printable(elided(document.terraformVersion, 40)));
        }
        parts << toQt(bundle->counts().summaryLine());
    }
    fileParts_ = parts;
    showWork();
}

void StatusLine::describeEntry() {
    const Session& session = bench_.session;
    QStringList parts;
    if (session.entry() && session.entry().entry->isResource())
        parts << tr("Schema: %1").arg(toQt(session.tree()->schema().description.plain()));
    if (session.entry())
        parts << (session.isRevealing() ? tr("One secret revealed") : tr("Sensitive values hidden"));
    entryParts_ = parts;
    fitLabels();
}

void StatusLine::showWork() {
    const bool reading = bench_.opener.job().isRunning();
    const bool working = reading || bench_.analysis.job().isRunning();
    const bool stopped = !working && bench_.analysis.isStopped();
    work_->setText(reading ? tr("Reading…") : working ? tr("Analysing…") : tr("Analysis stopped"));
    cancel_->setText(stopped ? tr("Resume") : tr("Cancel"));
    progress_->setVisible(working);
    for (QWidget* widget : std::initializer_list<QWidget*>{work_, cancel_})
        widget->setVisible(working || stopped);
    fitLabels();
}

void StatusLine::fitLabels() {
    const QFontMetrics metrics = file_->fontMetrics();
    const int room = width() - 40 - (work_->isHidden() ? 0 : 330);
    // With little room whole parts go, from the least telling: the schema, the version, the name. The tooltips keep
    // them.
    QStringList file = fileParts_;
    QStringList entry = entryParts_;
    const auto overflows = [&] { return metrics.horizontalAdvance((file + entry).join(" · ")) > room; };
    if (entry.size() > 1 && overflows())
        entry.removeFirst();
    while (file.size() > 1 && overflows())
        file.removeAt(file.size() - 2);
    entry_->setText(entry.join(" · "));
    file_->setText(
        metrics.elidedText(file.join(" · "), Qt::ElideRight, room + 2 - metrics.horizontalAdvance(entry_->text())));
    entry_->setToolTip(html::toolTip(entryParts_.join(" · ")));
    file_->setToolTip(html::toolTip(fileParts_.join(" · ")));
}

void StatusLine::resizeEvent(QResizeEvent* event) {
    QStatusBar::resizeEvent(event);
    fitLabels();
}

} // namespace tfloupe
