#include "ui/list/resource_pane.h"

#include "ui/theme/html.h"
#include "ui/theme/strings.h"
#include "ui/widgets/builders.h"

#include <QMenu>

#include <numeric>

namespace tfloupe {
namespace {

QString groupingWords(Grouping grouping) {
    const QStringList words{ResourcePane::tr("By module"), ResourcePane::tr("By action"), ResourcePane::tr("By type"),
                            ResourcePane::tr("By cause"), ResourcePane::tr("By change")};
    return words.at(static_cast<int>(grouping));
}

QString noiseWords(Noise noise) {
    const QStringList words{ResourcePane::tr("Tags only"), ResourcePane::tr("Null against empty"),
                            ResourcePane::tr("Equivalent spelling"), ResourcePane::tr("Known after apply")};
    return words.at(static_cast<int>(noise));
}

} // namespace

ResourcePane::ResourcePane(Session& session, Analysis& analysis, Filters& filters, Reviews& reviews)
    : session_(session), analysis_(analysis), filters_(filters), reviews_(reviews),
      view_(new OutlineView(session, filters, reviews)), grouping_(styled(named(new QPushButton, "grouping"), "flat")),
      noise_(styled(named(new QPushButton(tr("Noise ▾")), "noise"), "flat")),
      progress_(styled(
          makeButton("reviewProgress", {}, this, [this] { filters_.setUnreviewedOnly(!filters_.unreviewedOnly()); }),
          "flat")),
      hidden_(named(new Callout, "hiddenByFilters")) {
    for (const auto& [button, fill] :
         {std::pair(grouping_, &ResourcePane::fillGroupingMenu), std::pair(noise_, &ResourcePane::fillNoiseMenu)}) {
        auto* menu = new QMenu(button);
        button->setMenu(menu);
        button->setFocusPolicy(Qt::TabFocus);
        // The menu takes the mouse, so the button never hears that it has left.
        connect(menu, &QMenu::aboutToHide, button,
                [button = button] { button->setAttribute(Qt::WA_UnderMouse, false); });
        connect(menu, &QMenu::aboutToShow, this, [this, menu, fill = fill] { (this->*fill)(*menu); });
    }
    progress_->setToolTip(tr("Show only what is not reviewed yet, or everything again"));
    QWidget* bar = styled(wrapLayout(makeRow({grouping_, noise_, nullptr, progress_}, {4, 3, 4, 4}, 0)), "bar");
    setLayout(makeColumn({bar, view_, hidden_}));

    connect(&session_, &Session::bundleChanged, this, [this](bool placeKept) { rebuild(!placeKept); });
    connect(&filters_, &Filters::changed, this, [this] { rebuild(true); });
    connect(&analysis_, &Analysis::digested, this, [this] { rebuild(false); });
    connect(&analysis_, &Analysis::traced, this, [this] { rebuild(false); });
    connect(&reviews_, &Reviews::changed, this, [this] {
        showProgress();
        if (filters_.unreviewedOnly())
            rebuild(false);
    });
}

void ResourcePane::rebuild(bool afresh) {
    grouping_->setText(groupingWords(filters_.options().grouping) + " ▾");
    noise_->setVisible(!session_.isState());
    showProgress();
    if (!session_.bundle()) {
        job_.cancel();
        return view_->showOutline({}, true);
    }
    afresh_ |= afresh;
    OutlineOptions options = filters_.options();
    if (filters_.unreviewedOnly())
        options.isReviewed = reviews_.snapshot();
    job_.start([bundle = session_.bundle(), digest = analysis_.digest(),
                options](const Progress& progress) { return buildOutline(bundle, digest, options, progress); },
               [this](const Result<Outline::Shared>& outline) {
                   if (outline)
                       view_->showOutline(*outline, std::exchange(afresh_, false));
                   showWhatIsHidden();
               });
}

void ResourcePane::showProgress() {
    const Reviews::Standing all = reviews_.overall();
    progress_->setVisible(all.reviewable > 0);
    progress_->setText(tr("%L1 of %L2 reviewed").arg(all.reviewed).arg(all.reviewable));
}

void ResourcePane::showWhatIsHidden() {
    const Outline::Shared outline = view_->outline();
    if (!outline || (!filters_.hidesChanges() && !outline->root().children.empty()))
        return hidden_->dismiss();
    hidden_->compose(Tone::Update, [this, outline](Links& links) {
        QStringList parts;
        const std::size_t listed =
            std::accumulate(outline->root().children.begin(), outline->root().children.end(), std::size_t{0},
                            [](std::size_t sum, const OutlineNode& node) { return sum + node.count; });
        const Query& query = filters_.options().query;
        if (!query.problem().empty())
            parts << html::of(query.problem());
        else if (!query.empty() && outline->isProvisional())
            parts << html::text(tr("Searching…"));
        else if (!query.empty())
            parts << html::text(listed == 0   ? tr("Nothing matches.")
                                : listed == 1 ? tr("1 match.")
                                              : tr("%L1 matches.").arg(listed));
        if (filters_.soleAction())
            parts << html::text(tr("Other actions are hidden."));
        if (!filters_.options().noise.empty())
            parts << html::text(tr("%L1 hidden as noise.").arg(outline->hidden().byNoise));
        if (filters_.unreviewedOnly())
            parts << html::text(tr("%L1 hidden as reviewed.").arg(outline->hidden().reviewed));
        if (const std::size_t risky = outline->hidden().withRisks; risky > 0)
            parts << links.to(html::text(risky == 1 ? tr("▲ 1 resource with a risk is not listed.")
                                                    : tr("▲ %L1 resources with risks are not listed.").arg(risky)),
                              [this] {
                                  filters_.clear();
                                  filters_.setSearch("risk:high,medium");
                              });
        if (filters_.hidesChanges())
            return parts.join(' ') + ' ' + links.to(html::text(tr("Show all")), [this] { filters_.clear(); });
        if (outline->hidden().byAction == 0)
            return html::text(tr("There is nothing to list."));
        return links.to(html::text(tr("Show the unchanged resources")),
                        [this] { filters_.toggleSoleAction(Action::NoOp); });
    });
}

void ResourcePane::fillGroupingMenu(QMenu& menu) {
    menu.clear();
    for (const Grouping grouping : allGroupings) {
        QAction* action =
            menu.addAction(groupingWords(grouping), this, [this, grouping] { filters_.setGrouping(grouping); });
        action->setCheckable(true);
        action->setChecked(filters_.options().grouping == grouping);
        action->setEnabled(!session_.isState() || grouping == Grouping::Module || grouping == Grouping::Type);
    }
}

void ResourcePane::fillNoiseMenu(QMenu& menu) {
    menu.clear();
    const HiddenCounts hidden = view_->outline() ? view_->outline()->hidden() : HiddenCounts();
    const NoiseFilters& noise = filters_.options().noise;
    const auto add = [&](QString title, std::size_t count, bool isOn, const auto& toggle) {
        QAction* action = menu.addAction((count == 1 ? tr("%1\thides %2 resource") : tr("%1\thides %2 resources"))
                                             .arg(title.replace('&', "&&"), QString::number(count)),
                                         this, toggle);
        action->setCheckable(true);
        action->setChecked(isOn);
    };
    for (const Noise kind : allNoise)
        add(noiseWords(kind), hidden.byKind.at(static_cast<std::size_t>(kind)), noise.kinds.contains(kind),
            [this, kind] { filters_.toggleNoise(kind); });
    for (std::size_t i = 0; i < noise.attributes.size(); ++i)
        add(toQt(elided(toString(noise.attributes[i]), 80)), i < hidden.byAttribute.size() ? hidden.byAttribute[i] : 0,
            true, [this, path = noise.attributes[i]] { filters_.toggleNoisyAttribute(path); });
}

} // namespace tfloupe
