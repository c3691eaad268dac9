#include "ui/entry/header.h"

#include "core/causes/headline.h"
#include "core/lesson/links.h"
#include "core/report/risk_report.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/count_chips.h"
#include "ui/widgets/lesson_link.h"

namespace tfloupe {
namespace {

/// An address has no spaces, so it is given places to break.
QString breakableAddress(const std::string& address) {
    return html::text(toQt(printable(elided(address, 400)))).replace('.', ".<span style=\"font-size:1px\"> </span>");
}

QString midSentence(std::string_view title) {
    const QString text = toQt(title);
    return text.left(1).toLower() + text.mid(1);
}

} // namespace

EntryHeader::EntryHeader(Session& session, const Analysis& analysis, const Reviews& reviews)
    : session_(session), analysis_(analysis), reviews_(reviews), chip_(named(makePlainLabel(), "action")),
      address_(named(new RichLabel, "address")), sentence_(named(new Callout, "headline")),
      risks_(named(new Callout, "risks", tr("Risks"))) {
    setChipTone(*chip_, Tone::Plain);
    chip_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    address_->setTextInteractionFlags(Qt::NoTextInteraction);
    setLayout(makeColumn({wrapLayout(makeRow({chip_, address_}, {}, 8)), risks_, sentence_}, {}, 6));
    connect(&session_, &Session::entryChanged, this, &EntryHeader::refresh);
    connect(&analysis_, &Analysis::digested, this, &EntryHeader::refresh);
    connect(&analysis_, &Analysis::traced, this, &EntryHeader::refresh);
    connect(&analysis_, &Analysis::diagnosed, this, &EntryHeader::refresh);
    connect(&reviews_, &Reviews::changed, this, &EntryHeader::refresh);
    connect(&theme(), &Theme::changed, this, &EntryHeader::refresh);
}

QString EntryHeader::chipText(const Entry& entry) const {
    const QString glyph = toQt(glyphOf(entry)) + ' ';
    if (entry.contrast)
        return glyph + toQt(nameOf(entry.contrast->status));
    if (entry.section == Section::Check)
        return glyph + tr("check");
    if (session_.tree()->isSnapshot())
        return entry.tainted                      ? glyph + tr("tainted")
               : entry.section == Section::Output ? tr("output")
               : !entry.isResource()              ? tr("variable")
               : entry.mode == Mode::Data         ? tr("data source")
                                                  : tr("resource");
    if (entry.section == Section::Drift)
        return glyph + tr("drift");
    if (entry.section == Section::Deferred)
        return glyph + tr("deferred");
    if (entry.action == Action::NoOp && entry.isChanged())
        return glyph + (entry.isMoved() ? tr("move") : tr("import"));
    return glyph +
           (entry.action == Action::Other ? toQt(printable(elided(entry.actionName(), 40))) : actionWord(entry.action));
}

void EntryHeader::refresh() {
    const EntryRef ref = session_.entry();
    chip_->setVisible(bool(ref));
    const Risk* worst = analysis_.assessment().worst();
    risks_->compose(worst ? toneOf(*worst) : Tone::Plain, [this](Links& links) { return composeAssessment(links); });
    if (!ref) {
        address_->compose({});
        return sentence_->dismiss();
    }
    chip_->setText(chipText(*ref.entry));
    setChipTone(*chip_, toneOf(*ref.entry));
    address_->compose([address = ref.entry->address](Links&) {
        const QFont font = theme().codeFont(1.12);
        return QStringLiteral("<span style=\"font-family:'%1';font-size:%2pt;font-weight:700\">")
                   .arg(font.family())
                   .arg(font.pointSizeF()) +
               breakableAddress(address) + "</span>";
    });
    sentence_->compose(toneOf(*ref.entry), [this](Links& links) {
        QStringList lines{html::of(session_.headline()) + composeRoots(links) + composeLessonLink(links),
                          composeFinding(links), composeReview(links)};
        lines.removeAll(QString());
        return lines.join("<br>");
    });
}

QString EntryHeader::composeAssessment(Links& links) {
    constexpr qsizetype mostLines = 6;
    const Assessment& assessment = analysis_.assessment();
    QStringList lines;
    const auto add = [&](const QString& label, const Prose& text, const std::string& id) {
        lines << label + links.to(
                             html::of(text),
                             [this, id] {
                                 if (const Row* row = session_.tree()->findById(id); row && row->parent)
                                     session_.selectRows({row});
                             },
                             true);
    };
    std::size_t risksLeft = 0;
    for (const Risk& risk : assessment.risks) {
        if (lines.size() == mostLines) {
            ++risksLeft;
            continue;
        }
        Prose text = risk.sentence();
        text += risk.reason.empty() ? Prose() : Prose::format("({})", teamsRemark(risk));
        add(html::bold(html::coloured(html::text((risk.stands() ? "▲ " : "") + toQt(labelOf(risk)) + ": "),
                                      colours().of(toneOf(risk)).ink)),
            text, risk.row);
    }
    if (risksLeft > 0)
        lines << html::bold(html::text(tr("and %L1 more, marked on their rows").arg(risksLeft)));
    for (const Meaning* meaning : assessment.otherMeanings()) {
        if (lines.size() >= mostLines)
            return lines.join("<br>") +
                   (risksLeft > 0 ? "" : html::muted(html::text(tr(" … and more, on their rows"))));
        add("• ", meaning->line, meaning->row);
    }
    return lines.join("<br>");
}

QString EntryHeader::composeLessonLink(Links& links) {
    const Entry& entry = *session_.entry().entry;
    const Risk* worst = analysis_.assessment().worst();
    if (entry.action == Action::Update && entry.section == Section::Resource && !entry.isMoved())
        return worst ? ' ' + lessonLink(lessonFor(worst->kind), session_, links) : QString();
    const QString link = lessonLink(lessonFor(entry), session_, links);
    return link.isEmpty() ? link : ' ' + link;
}

QString EntryHeader::composeRoots(Links& links) {
    constexpr qsizetype mostNamed = 3;
    const Causes::Shared causes = analysis_.causes();
    const EntryRef here = session_.entry();
    QStringList names;
    std::size_t unnamed = 0;
    bool inferred = false;
    for (const RootCause& root : causes ? causes->rootsOf(here.entry->id) : std::span<const RootCause>()) {
        const Entry& entry = here.unit->document().entries.at(root.entry);
        if (entry.address == here.entry->address)
            continue;
        inferred |= root.inferred;
        if (names.size() == mostNamed)
            ++unnamed;
        else
            names << links.to(html::of(code(entry.address)),
                              [this, ref = EntryRef{here.unit, &entry}] { session_.select(ref); });
    }
    if (unnamed > 0)
        names << html::text(tr("and %1 more").arg(unnamed));
    return names.isEmpty()
               ? QString()
               : ' ' + (inferred ? tr("It seems to follow from %1.") : tr("It follows from %1.")).arg(names.join(", "));
}

QString EntryHeader::composeFinding(Links& links) {
    if (!analysis_.diagnosis())
        return {};
    const auto comesOrGoes = [](EntryRef ref) {
        return ref.entry->action == Action::Create || ref.entry->action == Action::Delete;
    };
    for (const Finding* finding : analysis_.diagnosis()->about(session_.entry())) {
        if (finding->kind == FindingKind::Renamed && comesOrGoes(finding->ref) && comesOrGoes(finding->related))
            return tr("It seems to be the same object as %1.").arg(html::of(code(finding->related.entry->address))) +
                   ' ' + links.to(html::text(tr("Keep it with a moved block")), [this] { Q_EMIT movesRequested(); });
        // Of what is merely possible, only a secret that the state lacks is likely enough to lead with.
        const bool isDoubtful = finding->certainty == Certainty::Possible;
        if (finding->kind >= FindingKind::Follows || (isDoubtful && finding->kind != FindingKind::Omitted))
            continue;
        const QString text = finding->kind == FindingKind::Tainted ? tr("The object may be healthy.")
                             : isDoubtful ? tr("The state lacks this value. If the API never returns it, the change "
                                               "comes back after every apply.")
                             : finding->perpetual
                                 ? tr("Applying will not end this change: %1.").arg(midSentence(titleOf(finding->kind)))
                                 : tr("Why it differs: %1.").arg(midSentence(titleOf(finding->kind)));
        return html::text(text) + ' ' + links.to(html::text(tr("What to do")), [this] { Q_EMIT diagnosisRequested(); });
    }
    return {};
}

QString EntryHeader::composeReview(Links& links) {
    const Review::Shared review = reviews_.review();
    if (!review)
        return {};
    QString out = html::of(explain(review->status(session_.entry())));
    if (const Review::Note note = review->note(session_.entry()); !note.text.empty())
        out += ' ' +
               links.to(html::text(note.isOlder ? tr("Note on an earlier change:") : tr("Note:")),
                        [this] { Q_EMIT noteRequested(); }) +
               ' ' + html::text(toQt(escaped(elided(note.text, 400), Escaping::Block)));
    return out.trimmed();
}

} // namespace tfloupe
