// Without a UTF-8 locale, as in most containers, Qt 6.8 prints four lines at each start. It uses UTF-8 all the same.

#include <QString>

namespace {

void dropLocaleWarning() {
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.startsWith("Detected locale"))
                usual(type, context, message);
        });
}

} // namespace

Q_CONSTRUCTOR_FUNCTION(dropLocaleWarning)
