#include "core/listing/risk_survey.h"
#include "core/risk/amounts.h"
#include "tests/support/files.h"
#include "tests/support/plan_builder.h"
#include "tests/support/suite.h"

using namespace tfloupe;

/// What is found in a type that no rule names.
class ConventionsTest : public QObject {
    Q_OBJECT

    static std::string rulesOf(const std::string& type, std::string_view before, std::string_view after,
                               std::string_view extra = {}) {
        const Digest::Shared digest =
            test::digestOf(test::PlanBuilder().add(type + ".it", R"("update")", before, after, extra).open());
        std::vector<std::string> rules;
        for (const Risk& risk : digest->assessment(digest->inListingOrder().front()).risks)
            rules.push_back(risk.isUnchecked ? "unchecked" : risk.rule);
        return joined(rules, " ");
    }

private Q_SLOTS:
    void aChangeIsFoundAndItsReverseIsNot() {
        const std::array<const char*, 3> changes[] = {
            {"encryption-off", R"({"disk_encryption_on":true})", R"({"disk_encryption_on":false})"},
            {"encryption-off", R"({"disable_disk_encryption":false})", R"({"disable_disk_encryption":true})"},
            {"encryption-off", R"({"at_rest":[{"kms_key_ref_id":"k"}]})", R"({"at_rest":[{"kms_key_ref_id":null}]})"},
            {"backups-off", R"({"backup_plan":[{"kms_key_id":"k"}]})", R"({"backup_plan":[]})"},
            {"backups-off", R"({"backups":[{"enabled":true}]})", R"({"backups":[]})"},
            {"logging-off", R"({"audit":{"settings":{"level":"ALL"}}})", R"({"audit":{"settings":{"level":"NONE"}}})"},
            {"public-address", R"({"block_public_reads":true})", R"({"block_public_reads":false})"},
            {"anonymous-access", R"({"anonymousAuthEnabled":false})", R"({"anonymousAuthEnabled":true})"},
            {"made-public", R"({"reach":"PRIVATE"})", R"({"reach":"PUBLIC"})"},
            {"enforcement-off", R"({"stance":"Enforce"})", R"({"stance":"Audit"})"},
            {"plain-protocol", R"({"schemes":["https"]})", R"({"schemes":["https","http"]})"},
            {"higher-role", R"({"role":"VIEWER"})", R"({"role":"ADMIN"})"},
            {"any-address", R"({"peer_cidrs":["10.0.0.0/8"]})", R"({"peer_cidrs":["0.0.0.0/0"]})"},
            {"data-retention", R"({"event_retention":"P7D"})", R"({"event_retention":"PT12H"})"},
            {"switched-off", R"({"enabled":true})", R"({"enabled":false})"}};
        for (const auto& [rule, before, after] : changes) {
            QCOMPARE(rulesOf("acme_widget", before, after), rule);
            QCOMPARE(rulesOf("acme_widget", after, before), "");
        }
    }

    void aSwitchWithNoNameIsAboutItsType() {
        QCOMPARE(rulesOf("acme_audit_stream", R"({"enabled":true})", R"({"enabled":false})"), "logging-off");
        QCOMPARE(rulesOf("acme_log_exclusion", R"({"disabled":false})", R"({"disabled":true})"), "");
    }

    void whatOnlyLooksAlikeIsNoFinding() {
        const std::array<const char*, 2> changes[] = {
            {R"({"catalog_enabled":true})", R"({"catalog_enabled":false})"},
            {R"({"debug_logging":true})", R"({"debug_logging":false})"},
            {R"({"backups":[{"enabled":false,"at":"1"}]})", R"({"backups":[]})"},
            {R"({"file_logs":[{"to":"a"}],"cloud_logs":[]})", R"({"file_logs":[],"cloud_logs":[{"to":"a"}]})"},
            {R"({"health_check":[{"protocol":"HTTPS"}]})", R"({"health_check":[{"protocol":"HTTP"}]})"},
            {R"({"name":"private"})", R"({"name":"public"})"},
            {R"({"tags":{"tier":"private","encrypted":"true"}})", R"({"tags":{"tier":"public","encrypted":"false"}})"},
            {R"({"destination_cidr":"10.0.0.0/8"})", R"({"destination_cidr":"0.0.0.0/0"})"},
            {R"({"event_retention":"168h"})", R"({"event_retention":"7d"})"}};
        for (const auto& [before, after] : changes)
            QCOMPARE(rulesOf("acme_widget", before, after), "");
    }

    void anUnknownIsUncheckedOnlyIfItCanGetWorse() {
        const char* const unknown = R"(,"after_unknown":{"reach":true})";
        QCOMPARE(rulesOf("acme_widget", R"({"reach":"PRIVATE"})", "{}", unknown), "unchecked");
        QCOMPARE(rulesOf("acme_widget", R"({"reach":"PUBLIC"})", "{}", unknown), "");
        QCOMPARE(rulesOf("acme_widget", R"({"reach":"far"})", "{}", unknown), "");
    }

    void aLostBlockIsFoundBesideUnknowns() {
        QCOMPARE(rulesOf("aws_dynamodb_table", R"({"replica":[{"region_name":"a","arn":"x"},{"region_name":"b"}]})",
                         R"({"replica":[{"region_name":"a"},{"region_name":"c"}]})",
                         R"(,"after_unknown":{"replica":[{"arn":true},{"arn":true}]})"),
                 "replica-dropped");
    }

    void durationsAreReadInEverySpelling() {
        for (const char* text : {"129600s", "36h", "1d12h", "35h60m", "P1DT12H", "PT2160M", "1.12:00:00", "36:00:00"})
            QCOMPARE(risk::parseAmount(text).value_or(risk::Amount()).value, 129'600.0);
        QCOMPARE(risk::parseAmount("P1M").value_or(risk::Amount()).value, 30 * 86'400.0);
        for (const char* text : {"", "P", "PT", "10Gi", "h", "1h2", "a:b"})
            QVERIFY2(!risk::parseAmount(text), text);
    }
};

TFLOUPE_TEST(ConventionsTest)
#include "conventions_test.moc"
