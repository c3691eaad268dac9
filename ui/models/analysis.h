#pragma once

#include "core/causes/causes.h"
#include "core/diagnosis/diagnosis.h"
#include "core/listing/overview.h"
#include "ui/models/session.h"

#include <QTimer>

namespace tfloupe {

/// What is worked out about the whole bundle, behind the window, once the first diff is drawn. Each part is null
/// until its signal.
class Analysis : public QObject {
    Q_OBJECT

public:
    Analysis(Session& session, QObject* parent);

    const Digest::Shared& digest() const { return digest_; }
    const std::shared_ptr<const Diagnosis>& diagnosis() const { return diagnosis_; }
    const std::shared_ptr<const Overview>& overview() const { return overview_; }
    /// Of the unit that the session's entry is in.
    Causes::Shared causes() const;
    /// Of the session's entry. Empty until the digest is in.
    const Assessment& assessment() const;
    const DiagnosisInputs& evidence() const { return evidence_; }

    /// The attributes that a row of the session's entry takes its value from.
    std::vector<CauseLink> originsOf(const Row& row) const;
    /// `aws_vpc.main.id`
    std::string nameOf(const CauseLink& origin) const;
    void goTo(const CauseLink& origin) const;
    /// The first of them.
    void goToOrigin(const Row& row) const;

    /// A team's files, for this bundle and for those opened later. They are read again with each.
    void useRuleFiles(std::vector<std::string> paths);
    /// Can run on any thread.
    std::function<Result<Digest::Shared>(const Progress&)> digestBuilder() const;
    /// A folder or a revision to lay the changes at the edits since, or nothing. It holds while the plan is reloaded.
    void useBase(std::string name);
    /// The one in use. Empty for none.
    const std::string& baseName() const { return baseName_; }
    const std::vector<OfferedBase>& offeredBases() const { return offeredBases_; }
    bool isComparing() const { return baseJob_.isRunning(); }
    /// Those of the unit that the session's entry is in, and the positions of the edits behind one of its rows.
    Edits::Shared edits() const;
    std::vector<std::size_t> editsBehind(const Row& row) const;
    void loadApplyLog(const QString& path);
    void loadPreviousPlan(const QString& path);

    /// A small bundle's analysis is over before anyone looks.
    bool isQuick() const;
    bool isBusy() const { return delay_.isActive() || job_.isRunning() || evidenceJob_.isRunning() || isComparing(); }
    /// Still at work on the overview. What follows it is for other pages.
    bool isSurveying() const { return isBusy() && (!isSurveyed_ || isComparing()); }
    /// Cancelled before it was done.
    bool isStopped() const { return stopped_; }
    void stop();
    void resume();
    Job& job() { return job_; }
    /// For an update. True until the causes are traced.
    bool mayLeadToDestroy(EntryRef ref) const;

Q_SIGNALS:
    void digested();
    void traced();
    void surveyed();
    void baseChanged();
    /// A panel asks, and the window shows the edit.
    void editRequested(const tfloupe::Unit* unit, std::size_t position) const;
    void diagnosed();
    void failed(const tfloupe::Error& error);

private:
    void restart(bool placeKept);
    void begin();
    void trace();
    void compareWithBase();
    void survey();
    void diagnose();
    void prepareSearch();
    template <class Read, class Keep>
    void loadEvidence(Read read, const Keep& keep);

    Session& session_;
    /// The same as `digest_`, from before its facts are worked out.
    Digest::Shared begun_;
    Digest::Shared digest_;
    std::shared_ptr<const Diagnosis> diagnosis_;
    std::shared_ptr<const Overview> overview_;
    std::vector<std::string> ruleFiles_;
    bool isTraced_ = false;
    bool isSurveyed_ = false;
    /// Until the user chooses, the likeliest of the offers is taken.
    std::optional<std::string> chosenBase_;
    std::string baseName_;
    std::vector<OfferedBase> offeredBases_;
    DiagnosisInputs evidence_;
    bool stopped_ = false;
    QTimer delay_;
    Job job_{this};
    Job traceJob_{this};
    Job evidenceJob_{this};
    Job baseJob_{this};
};

} // namespace tfloupe
