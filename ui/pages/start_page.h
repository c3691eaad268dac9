#pragma once

#include "ui/models/navigation.h"
#include "ui/models/samples.h"
#include "ui/widgets/rich_text.h"

#include <QScrollArea>

class QBoxLayout;

namespace tfloupe {

/// How to start on each purpose, with samples; how to get a plan; and the recent files.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(Navigation& navigation);

Q_SIGNALS:
    void browseRequested();
    void projectRequested();
    void pasteRequested();
    void fileRequested(const QString& path);
    void sampleRequested(const tfloupe::Sample& sample);
    void lessonRequested(const QString& id);

private:
    struct Card {
        QWidget* frame = nullptr;
        RichLabel* about = nullptr;
        QPushButton* first = nullptr;
        RichLabel* more = nullptr;
    };

    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void build();
    void addCard(Purpose purpose, const char* id, const QString& button, void (StartPage::*request)());
    void refresh();
    void fit();
    QString composeMore(Purpose purpose, Links& links);
    QString composeFoot(Links& links);

    Navigation& navigation_;
    /// By `Purpose`. Empty until the page is first shown.
    std::vector<Card> cards_;
    QBoxLayout* row_ = nullptr;
    RichLabel* head_ = nullptr;
    RichLabel* foot_ = nullptr;
};

} // namespace tfloupe
