#include "ui/models/analysis.h"

#include "core/source/tree.h"
#include "core/system/parallel.h"

#include <QThreadPool>

namespace tfloupe {
namespace {

Result<RuleSet::Shared> rulesIn(const std::vector<std::string>& files) {
    return files.empty() ? RuleSet::builtIn() : RuleSet::withFiles(files);
}

/// On another thread, once the panels have let go of it too.
void freeSoon(Digest::Shared digest, QObject* context) {
    QTimer::singleShot(0, context, [digest = std::move(digest)]() mutable {
        QThreadPool::globalInstance()->start([last = std::move(digest)]() mutable { last.reset(); });
    });
}

Result<Digest::Shared> withFactsOfChanges(const Digest::Shared& digest, const Progress& progress) {
    std::vector<EntryRef> entries = digest->inListingOrder();
    std::erase_if(entries, [](EntryRef ref) { return isUneventful(*ref.entry); });
    if (!forEachInParallel(entries.size(), [&](std::size_t i) { digest->facts(entries[i]); }, progress))
        return cancellation();
    return digest;
}

} // namespace

Analysis::Analysis(Session& session, QObject* parent) : QObject(parent), session_(session) {
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Analysis::resume);
    connect(&job_, &Job::failed, this, [this] { stopped_ = true; });
    connect(&session_, &Session::bundleChanged, this, &Analysis::restart);
}

bool Analysis::isQuick() const {
    constexpr std::size_t mostQuickEntries = 2000;
    std::size_t entries = 0;
    if (session_.bundle())
        for (const Unit::Shared& unit : session_.bundle()->units)
            entries += unit->document().entries.size();
    return entries <= mostQuickEntries;
}

void Analysis::restart(bool placeKept) {
    job_.cancel();
    traceJob_.cancel();
    baseJob_.cancel();
    baseName_.clear();
    offeredBases_.clear();
    // Freeing a large plan takes longer than a frame, and the digest holds on to all of it.
    digest_.reset();
    if (begun_)
        freeSoon(std::exchange(begun_, nullptr), this);
    isSurveyed_ = false;
    isTraced_ = false;
    overview_.reset();
    diagnosis_.reset();
    stopped_ = false;
    if (!placeKept) {
        chosenBase_.reset();
        evidenceJob_.cancel();
        const Opened& opened = session_.opened();
        evidence_ = {.previous = opened.previous, .log = opened.applyLog, .unapplied = opened.unapplied};
    }
    delay_.stop();
    if (session_.bundle())
        delay_.start(0);
}

void Analysis::stop() {
    stopped_ = job_.isRunning() || delay_.isActive();
    delay_.stop();
    traceJob_.cancel();
    baseJob_.cancel();
    job_.cancel();
}

void Analysis::begin() {
    constexpr int firstPaintMilliseconds = 60;
    job_.start(
        [bundle = session_.bundle(), files = ruleFiles_](const Progress&) {
            // The first diff waits for these too, and should have the cores until it is drawn.
            for (const Unit::Shared& unit : bundle->units)
                unit->secrets();
            return rulesIn(files).map(
                [&](const RuleSet::Shared& rules) { return std::make_shared<const Digest>(bundle, rules); });
        },
        [this](const Result<Digest::Shared>& digest) {
            if (!digest) {
                ruleFiles_.clear();
                resume();
                Q_EMIT failed({tr("%1 Only the built-in rules are applied.")
                                   .arg(QString::fromStdString(digest.error().message))
                                   .toStdString()});
                return;
            }
            begun_ = *digest;
            delay_.start(isQuick() ? 0 : firstPaintMilliseconds);
        });
}

void Analysis::resume() {
    stopped_ = false;
    if (!session_.bundle())
        return;
    if (digest_)
        return !isTraced_ ? trace() : !overview_ || overview_->lacksCauses ? survey() : diagnose();
    if (!begun_)
        return begin();
    // Tracing mostly keeps one core busy, so it starts now. `trace` then finds it done or under way.
    traceJob_.start([digest = begun_](const Progress& progress) { return digest->traceCauses(progress); }, [](bool) {});
    job_.start(std::bind_front(withFactsOfChanges, begun_), [this](const Result<Digest::Shared>& digest) {
        digest_ = *digest;
        // The risks of a large plan need not wait for its causes.
        isQuick() ? trace() : survey();
        Q_EMIT digested();
    });
}

void Analysis::useRuleFiles(std::vector<std::string> paths) {
    ruleFiles_ = std::move(paths);
    if (session_.bundle())
        session_.show(session_.opened(), true);
}

std::function<Result<Digest::Shared>(const Progress&)> Analysis::digestBuilder() const {
    return [bundle = session_.bundle(), files = ruleFiles_](const Progress& progress) {
        return rulesIn(files).and_then(
            [&](const RuleSet::Shared& rules) { return Digest::build(bundle, progress, rules); });
    };
}

void Analysis::trace() {
    job_.start([digest = digest_](const Progress& progress) { return digest->traceCauses(progress); },
               [this](bool) {
                   isTraced_ = true;
                   survey();
                   compareWithBase();
                   Q_EMIT traced();
               });
}

void Analysis::useBase(std::string name) {
    chosenBase_ = std::move(name);
    if (isTraced_)
        compareWithBase();
    Q_EMIT baseChanged();
}

void Analysis::compareWithBase() {
    struct Compared {
        std::vector<OfferedBase> offers;
        Result<std::vector<Edits::Shared>> edits;
    };
    baseJob_.start(
        [digest = digest_, chosen = chosenBase_](const Progress& progress) {
            const std::vector<Unit::Shared>& units = digest->bundle().units;
            const auto first = std::ranges::find_if(
                units, [&](const Unit::Shared& unit) { return unit->source() && digest->blame(*unit); });
            Compared compared{first == units.end() ? std::vector<OfferedBase>()
                                                   : tfloupe::offeredBases((*first)->source()->rootDirectory())};
            if (chosen && !chosen->empty())
                compared.edits = digest->editsSince(*chosen, progress);
            if (chosen || compared.offers.empty())
                return compared;
            if (const Edits::Shared likeliest =
                    Edits::sinceLikeliest(compared.offers, digest->blame(**first)->causes(), progress)
                        .value_or(nullptr))
                compared.edits =
                    units.size() == 1
                        ? std::vector{likeliest}
                        : digest->editsSince(likeliest->baseName(), progress).value_or(std::vector{likeliest});
            return compared;
        },
        [this](Compared compared) {
            offeredBases_ = std::move(compared.offers);
            if (!compared.edits) {
                chosenBase_ = baseName_;
                Q_EMIT failed(compared.edits.error());
            } else if (!compared.edits->empty() || !baseName_.empty()) {
                baseName_.clear();
                for (const Edits::Shared& edits : *compared.edits)
                    baseName_ = std::max(baseName_, edits->baseName());
                digest_->useEdits(std::move(*compared.edits));
                survey();
            }
            Q_EMIT baseChanged();
        });
}

Edits::Shared Analysis::edits() const {
    return digest_ && session_.entry() ? digest_->edits(*session_.entry().unit) : nullptr;
}

std::vector<std::size_t> Analysis::editsBehind(const Row& row) const {
    const Edits::Shared known = edits();
    return known && row.differs() ? known->behind(session_.entry().entry->id, row.attributePath())
                                  : std::vector<std::size_t>();
}

const Assessment& Analysis::assessment() const {
    static const Assessment nothing;
    return digest_ && session_.entry() ? digest_->assessment(session_.entry()) : nothing;
}

Causes::Shared Analysis::causes() const {
    const Blame* blame = digest_ && session_.entry() ? digest_->blame(*session_.entry().unit) : nullptr;
    return blame ? blame->causes() : nullptr;
}

bool Analysis::mayLeadToDestroy(EntryRef ref) const {
    const Blame* blame = digest_ ? digest_->blame(*ref.unit) : nullptr;
    return ref.entry->action == Action::Update && (blame ? blame->leadsToDestroy(*ref.entry) : !isTraced_);
}

std::vector<CauseLink> Analysis::originsOf(const Row& row) const {
    const Causes::Shared traced = causes();
    return traced && row.differs() ? traced->originsOf(session_.entry().entry->id, row.attributePath())
                                   : std::vector<CauseLink>();
}

std::string Analysis::nameOf(const CauseLink& origin) const {
    const std::string& address = session_.entry().unit->document().entries.at(origin.from).address;
    return printable(origin.fromPath.empty() ? address : address + '.' + toString(origin.fromPath));
}

void Analysis::goTo(const CauseLink& origin) const {
    const Unit* unit = session_.entry().unit;
    session_.select({unit, &unit->document().entries.at(origin.from)}, origin.fromPath);
}

void Analysis::goToOrigin(const Row& row) const {
    if (const std::vector<CauseLink> origins = originsOf(row); !origins.empty())
        goTo(origins.front());
}

void Analysis::survey() {
    isSurveyed_ = false;
    // The page is laid out on the window's thread.
    constexpr std::size_t mostOverviewLines = 15;
    constexpr std::size_t mostRiskLines = 60;
    job_.start(
        [digest = digest_, isTraced = isTraced_](const Progress& progress) {
            return buildOverview(
                *digest, {.mostLines = mostOverviewLines, .mostRiskLines = mostRiskLines, .withCauses = isTraced},
                progress);
        },
        [this](Result<Overview> overview) {
            overview_ = std::make_shared<Overview>(std::move(*overview));
            overview_->lacksCauses ? trace() : diagnose();
            Q_EMIT surveyed();
        });
}

void Analysis::prepareSearch() {
    job_.start([digest = digest_](const Progress& progress) { return digest->prepareSearch(progress); }, [](bool) {});
}

void Analysis::diagnose() {
    isSurveyed_ = true;
    if (session_.isState() || session_.isComparison())
        return prepareSearch();
    DiagnosisInputs evidence = evidence_;
    for (const Unit::Shared& unit : session_.bundle()->units)
        if (const Blame* blame = digest_->blame(*unit))
            evidence.causes.push_back(blame->causes());
    job_.start([bundle = session_.bundle(),
                evidence](const Progress& progress) { return tfloupe::diagnose(*bundle, evidence, progress); },
               [this](Result<Diagnosis> diagnosis) {
                   if (!diagnosis) {
                       evidence_.previous.reset();
                       Q_EMIT failed(diagnosis.error());
                       return;
                   }
                   diagnosis_ = std::make_shared<Diagnosis>(std::move(*diagnosis));
                   prepareSearch();
                   Q_EMIT diagnosed();
               });
}

template <class Read, class Keep>
void Analysis::loadEvidence(Read read, const Keep& keep) {
    evidenceJob_.start(std::move(read), [this, keep](const auto& result) {
        if (!result) {
            Q_EMIT failed(result.error());
            return;
        }
        keep(*result);
        if (digest_)
            resume();
    });
}

void Analysis::loadApplyLog(const QString& path) {
    loadEvidence([path = path.toStdString()](const Progress& progress) { return ApplyLog::read(path, progress); },
                 [this](const ApplyLog::Shared& log) { evidence_.log = log; });
}

void Analysis::loadPreviousPlan(const QString& path) {
    const OpenRequest request{.paths = {path.toStdString()}};
    loadEvidence([request](const Progress& progress) { return openBundle(request, progress); },
                 [this](const Bundle::Shared& plan) { evidence_.previous = plan; });
}

} // namespace tfloupe
