#pragma once

#include "core/advice/advice.h"
#include "core/source/edit.h"
#include "ui/models/analysis.h"
#include "ui/widgets/code_view.h"
#include "ui/widgets/rich_text.h"

class QBoxLayout;
class QLineEdit;
class QPushButton;
class QScrollArea;
class QSplitter;

namespace tfloupe {

/// What the selected attributes are, whether `ignore_changes` stops their change, and the block that does.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(Session& session, const Analysis& analysis);

    /// Empty until the advice is in.
    QString pathText() const { return advice_ ? QString::fromStdString(advice_->path) : QString(); }
    QString blockText() const { return QString::fromStdString(offer_.text); }
    void focusTrial();

Q_SIGNALS:
    void offerChanged();
    void editRequested(const tfloupe::IgnoreEdit& edit);
    void verifyRequested(const tfloupe::IgnoreEdit& edit, tfloupe::Verdict verdict, tfloupe::ActionAfter action);
    void sourceRequested(int line);
    void lessonRequested(const QString& id);

private:
    /// What the box shows and the buttons act on.
    struct Offer {
        std::string text;
        bool isCommand = false;
        IgnoreEdit edit;
        Verdict verdict = Verdict::Uncertain;
        ActionAfter predicted = ActionAfter::Unknown;
        const Alternative* alternative = nullptr;
    };

    void layOut();
    void fitToWidth();
    void resizeEvent(QResizeEvent* event) override;
    void consult();
    void judgeTrial();
    void present();
    Offer chooseOffer() const;
    QString composeSubject(Links& links);
    QString composeRiskWarning() const;
    QString composeVerdict(Links& links);
    QString composeTrial(Links& links);
    QString composeAlternatives(Links& links);

    Session& session_;
    const Analysis& analysis_;
    std::optional<Advice> advice_;
    std::optional<Judgement> judgement_;
    /// `advice_` is on the pattern that was typed, not on the selected attributes.
    bool showsPattern_ = false;
    Offer offer_;

    QScrollArea* remedy_;
    RichText* about_;
    QLineEdit* trial_;
    RichLabel* aboveBlock_;
    CodeView* block_;
    QPushButton* copy_;
    QPushButton* add_;
    QPushButton* verify_;
    RichLabel* belowBlock_;
    /// `about_` and `trial_`: beside the remedy, or above it where two columns would be cramped.
    QWidget* reading_ = nullptr;
    QSplitter* columns_ = nullptr;
    QBoxLayout* scrolled_ = nullptr;
    QBoxLayout* buttons_ = nullptr;
    Job adviceJob_{this};
    Job trialJob_{this};
};

} // namespace tfloupe
