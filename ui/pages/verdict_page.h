#pragma once

#include "ui/models/filters.h"
#include "ui/models/reviews.h"
#include "ui/pages/line_browser.h"

class QPushButton;

namespace tfloupe {

/// What can hurt, and what else a plan does. Every line leads to its place, and can be ticked.
class VerdictPage : public QWidget {
    Q_OBJECT

public:
    VerdictPage(const Session& session, const Analysis& analysis, Filters& filters, Reviews& reviews);

    bool isFilling() const { return body_->isFilling(); }

Q_SIGNALS:
    void entryRequested(tfloupe::EntryRef ref, const tfloupe::Path& path);
    void copyRequested();

private:
    void refresh();
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    std::vector<BrowserLine> linesOfPage();
    void addEnvironments(const EnvironmentMatrix& matrix, std::vector<BrowserLine>& lines);
    void addSection(const OverviewSection& section, std::vector<BrowserLine>& lines);
    bool isTickable(const OverviewLine& line) const;
    bool isTicked(const OverviewLine& line) const;
    QString describe(const OverviewLine& line) const;
    QString composeLine(const OverviewLine& line, Links& links);
    QString composeOmitted(const OverviewSection& section, Links& links);

    const Session& session_;
    const Analysis& analysis_;
    Filters& filters_;
    Reviews& reviews_;
    Callout* sentence_;
    QPushButton* copy_;
    LineBrowser* body_;
    /// What the lines on the page point into.
    std::shared_ptr<const Overview> overview_;
};

} // namespace tfloupe
