#pragma once

#include "ui/models/cures.h"
#include "ui/models/project_model.h"
#include "ui/widgets/rich_text.h"

namespace tfloupe {

/// Why the plan is not empty: each root cause with its values and its cures, and what follows from it folded below.
class IdempotencyPage : public RichText {
    Q_OBJECT

public:
    IdempotencyPage(Session& session, Analysis& analysis, const Cures& cures, const ProjectModel& project);

Q_SIGNALS:
    void entryRequested(tfloupe::EntryRef ref, const tfloupe::Path& path);
    void logRequested();
    void previousPlanRequested();
    void addRequested(tfloupe::Cure cure);
    void verifyRequested(tfloupe::Cure cure);
    void undoRequested(tfloupe::Cure cure);
    void undoEarlierRequested();
    void fixAllRequested();

private:
    void showEvent(QShowEvent* event) override;
    void refresh();
    void refreshInPlace();
    /// Puts the keys on the first link that ends after `position`.
    void focusLinkAfter(int position);
    QString composePage(Links& links);
    QString composeKind(std::span<const std::span<const Finding>> groups, std::size_t atOnce, Links& links);
    QString composeIntroduction(const Diagnosis& diagnosis, Links& links);
    /// A root and what is folded under it.
    QString composeGroup(std::span<const Finding> group, Links& links);
    QString composeFinding(const Finding& finding, Links& links);
    QString composeStep(Cure cure, Links& links);
    QString entryLink(EntryRef ref, const Path& path, Links& links);

    Session& session_;
    Analysis& analysis_;
    const Cures& cures_;
    const ProjectModel& project_;
    /// How many roots of each kind, and followers of each root, the user has turned to.
    std::map<FindingKind, std::size_t> skipped_;
    std::map<EntryRef, std::size_t> unfolded_;
};

} // namespace tfloupe
