#include "tests/support/suite.h"
#include "ui/models/job.h"

#include <QApplication>
#include <QThreadPool>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setApplicationName("tfloupe");
    const int exitCode = tfloupe::test::runSuite(QApplication::arguments());
    tfloupe::Job::drain();
    QThreadPool::globalInstance()->waitForDone();
    return exitCode;
}
