// The longest that the UI thread is held while a user selects, scrolls, searches, and visits every page and tab.
// Exits with 1 if that misses the target.
#include "ui/list/resource_pane.h"
#include "ui/window/main_window.h"
#include "ui/window/top_bar.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QThread>

#include <ctime>

using namespace tfloupe;

namespace {

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// Times each event that is not part of another.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    double longestElapsed = 0;
    double longestOnCpu = 0;

    /// As one event, unless it is part of one.
    void timed(const std::function<void()>& work) {
        if (timer_.isValid())
            return work();
        timer_.start();
        const double start = threadMilliseconds();
        work();
        longestOnCpu = std::max(longestOnCpu, threadMilliseconds() - start);
        longestElapsed = std::max(longestElapsed, static_cast<double>(timer_.nsecsElapsed()) / 1e6);
        timer_.invalidate();
    }

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread())
            return QApplication::notify(receiver, event);
        bool handled = false;
        timed([&] { handled = QApplication::notify(receiver, event); });
        return handled;
    }

private:
    QElapsedTimer timer_;
};

void sendKey(QWidget& widget, int key, const QString& text = {}) {
    QKeyEvent press(QEvent::KeyPress, key, Qt::NoModifier, text);
    QApplication::sendEvent(&widget, &press);
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    TimedApplication application(argc, argv);
    const bool judgesCpu = argc == 3 && argv[2] == std::string_view("--cpu");
    if (argc != 2 && !judgesCpu) {
        fmt::print(stderr, "Usage: tfloupe-window-stalls PLAN [--cpu]\n");
        return 1;
    }
    theme().apply(Theme::Mode::Light, 100);
    Workbench bench;
    MainWindow window(bench);
    window.resize(1440, 860);
    window.show();
    window.awaitAnalysis();
    const auto settle = [&] {
        do {
            QThread::msleep(1);
            QApplication::processEvents();
        } while (!window.isSettled());
        QApplication::processEvents();
    };
    settle();
    fmt::print("| In the window | Longest hold, ms | Median | Longest on the CPU |\n|---|---|---|---|\n");
    constexpr double mostMilliseconds = 16;
    bool holdsTooLong = false;
    const auto measure = [&](const std::string& name, int times, const std::function<void(int)>& act) {
        std::vector<double> holds;
        application.longestOnCpu = 0;
        for (int i = 0; i < times; ++i) {
            application.longestElapsed = 0;
            application.timed([&] { act(i); });
            settle();
            holds.push_back(application.longestElapsed);
        }
        std::ranges::sort(holds);
        holdsTooLong |= (judgesCpu ? application.longestOnCpu : holds.back()) >= mostMilliseconds;
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} |\n", name, holds.back(), holds[holds.size() / 2],
                   application.longestOnCpu);
        std::fflush(stdout);
    };
    measure("Opening and analysing", 1, [&](int) { bench.opener.openFiles({argv[1]}); });
    if (!bench.session.bundle())
        return 1;
    OutlineView& list = window.resources().view();
    QLineEdit& field = window.topBar().search();
    const QString query = "acme-77 action:replace attr:name";
    const auto search = [&](std::string_view grouping) {
        const int keys = static_cast<int>(query.size());
        measure(fmt::format("A search keystroke, by {}", grouping), keys,
                [&](int i) { sendKey(field, Qt::Key_unknown, query.at(i)); });
        measure(fmt::format("Erasing one, by {}", grouping), keys, [&](int) { sendKey(field, Qt::Key_Backspace); });
    };
    search("change");
    // This way every change has a row.
    bench.filters.setGrouping(Grouping::Module);
    settle();
    measure("Selecting", 100, [&](int) { sendKey(list, Qt::Key_Down); });
    measure("Scrolling", 100, [&](int) { sendKey(*list.verticalScrollBar(), Qt::Key_PageDown); });
    search("module");

    std::vector<EntryRef> changes = allEntries(*bench.session.bundle());
    std::erase_if(changes, [](EntryRef ref) { return !ref.entry->isChanged(); });
    constexpr int visits = 20;
    const auto visit = [&](int i) {
        if (!changes.empty())
            window.goTo(changes[changes.size() * i / visits], {});
    };
    for (const QString& tab : EntryPage::tabNames())
        measure(fmt::format("The {} tab", tab.toStdString()), visits, [&](int i) {
            visit(i);
            window.showTab(*EntryPage::tabNamed(tab));
        });
    measure("Advice", visits, [&](int) { window.entryPage().diff().goToChange(1); });
    for (const auto& [name, view] :
         {std::pair("overview", View::Overview), std::pair("Idempotency view", View::Idempotency),
          std::pair("Edits view", View::Edits)}) {
        measure(fmt::format("Showing the {}", name), 4,
                [&, view = view](int i) { window.showView(i % 2 == 0 ? View::Attribute : view); });
        measure(fmt::format("Scrolling the {}", name), 10, [&](int) {
            for (QAbstractScrollArea* page : window.findChildren<QAbstractScrollArea*>())
                if (page->isVisible() && page != &list)
                    sendKey(*page->verticalScrollBar(), Qt::Key_PageDown);
        });
    }
    measure("Another grouping", std::size(allGroupings), [&](int i) { bench.filters.setGrouping(allGroupings[i]); });
    measure("Ticking every change", 2, [&](int) { bench.reviews.toggle(changes); });
    measure("Closing the file", 1, [&](int) { bench.opener.close(); });
    Job::drain();
    return holdsTooLong ? 1 : 0;
}
