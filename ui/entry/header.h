#pragma once

#include "ui/models/reviews.h"
#include "ui/widgets/rich_text.h"

namespace tfloupe {

/// The entry's action and address, and in a sentence what happens to it and why.
class EntryHeader : public QWidget {
    Q_OBJECT

public:
    EntryHeader(Session& session, const Analysis& analysis, const Reviews& reviews);

Q_SIGNALS:
    void diagnosisRequested();
    void movesRequested();
    void noteRequested();

private:
    void refresh();
    QString chipText(const Entry& entry) const;
    QString composeRoots(Links& links);
    QString composeLessonLink(Links& links);
    QString composeFinding(Links& links);
    QString composeAssessment(Links& links);
    QString composeReview(Links& links);

    Session& session_;
    const Analysis& analysis_;
    const Reviews& reviews_;
    QLabel* chip_;
    RichLabel* address_;
    Callout* sentence_;
    Callout* risks_;
};

} // namespace tfloupe
