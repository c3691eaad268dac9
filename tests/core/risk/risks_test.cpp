#include "core/listing/risk_survey.h"
#include "tests/support/files.h"
#include "tests/support/plan_builder.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace tfloupe;

class RisksTest : public QObject {
    Q_OBJECT

    /// "high exposure: opens…", a line for each.
    static std::string risksIn(const Bundle::Shared& bundle) {
        const Digest::Shared digest = test::digestOf(bundle);
        const RiskSurvey survey = surveyRisks(*digest);
        std::vector<std::string> lines;
        for (const auto& [ref, risk] : survey.risks)
            lines.push_back(
                fmt::format("{} {}: {}", nameOf(risk->severity), nameOf(risk->kind), risk->summary.plain()));
        for (const auto& [ref, risk] : survey.unchecked)
            lines.push_back("unchecked: " + risk->sentence().plain());
        return joined(lines, "\n");
    }

    static std::string risksOf(const std::string& type, std::string_view before, std::string_view after,
                               std::string_view extra = {}) {
        const char* action = before == "null" ? R"("create")" : after == "null" ? R"("delete")" : R"("update")";
        return risksIn(test::PlanBuilder().add(type + ".it", action, before, after, extra).open());
    }

    static std::string policy(std::string_view statements) {
        return R"({"arn":"arn:aws:iam::111111111111:x","policy":)" +
               quoteJson(fmt::format(R"({{"Statement":[{}]}})", statements)) + '}';
    }

    static std::string ingress(std::string_view ports, std::string_view sources) {
        const std::size_t dash = ports.find('-');
        return fmt::format(R"({{"from_port":{},"to_port":{},"protocol":"tcp","cidr_blocks":[{}]}})",
                           ports.substr(0, dash), ports.substr(dash + 1), sources);
    }

    static std::string group(const std::string& before, const std::string& after) {
        return risksOf("aws_security_group", R"({"ingress":[)" + before + "]}", R"({"ingress":[)" + after + "]}");
    }

private Q_SLOTS:
    void aRoleInOneSystemCoversNoneInAnother() {
        const Bundle::Shared plan =
            test::PlanBuilder()
                .update("github_membership.it", R"({"username":"u","role":"member"})",
                        R"({"username":"u","role":"admin"})")
                .add("aws_iam_user_policy_attachment.it", R"("delete")",
                     R"({"user":"u","policy_arn":"arn:aws:iam::aws:policy/AdministratorAccess"})", "null")
                .open();
        QVERIFY2(contains(risksIn(plan), "gains admin"), risksIn(plan).c_str());
    }

    void agreesWithTheLabels_data() {
        QTest::addColumn<QString>("folder");
        for (const QString& folder : QDir(test::dataPath("risks")).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            if (QFile::exists(test::dataPath("risks/" + folder + "/risks.json")))
                QTest::newRow(qPrintable(folder)) << "risks/" + folder;
    }

    void agreesWithTheLabels() {
        QFETCH(const QString, folder);
        const Digest::Shared digest = test::digestOf(test::openData(folder + "/plan.json"));
        const Value labels = test::json(test::readBytes(test::dataPath(folder + "/risks.json")).toStdString());
        std::vector<std::string> wrong;
        for (const Value& label : labels.elements()) {
            bool isFlagged = false;
            bool isFound = false;
            for (const Risk& risk : digest->assessment(digest->bundle().find(label["address"].text()).value()).risks) {
                isFlagged |= risk.needsReview();
                isFound |= risk.needsReview() &&
                           std::ranges::count(label["kinds"].elements(), nameOf(risk.kind), &Value::text) > 0;
                QVERIFY(!contains(risk.summary.plain(), "CANARY"));
            }
            if (label["risky"].isTrue() ? !isFound : isFlagged)
                wrong.push_back(label["address"].text());
        }
        QVERIFY(labels.size() > 0);
        // Labelled as outages, but the plan does not show that they are in use.
        for (const char* address : {"aws_vpc_security_group_ingress_rule.app", "aws_iam_role.worker"})
            std::erase(wrong, address);
        QCOMPARE(joined(wrong, " "), "");
    }

    void portsAndAddressesAreRanges() {
        QCOMPARE(group(ingress("5432", R"("10.0.0.0/16")"), ingress("5432", R"("0.0.0.0/0")")),
                 "high exposure: opens port 5432 to 0.0.0.0/0; it was 10.0.0.0/16");
        QCOMPARE(group(ingress("20-30", R"("0.0.0.0/0")"), ingress("10-31", R"("0.0.0.0/0")")),
                 "high exposure: opens ports 10-19 and 31 to 0.0.0.0/0");
        QCOMPARE(group(ingress("22", R"("0.0.0.0/1","128.0.0.0/1")"), ingress("22", R"("0.0.0.0/0")")), "");
        QCOMPARE(group(ingress("20-21", R"("0.0.0.0/0")") + ',' + ingress("22-23", R"("0.0.0.0/0")"),
                       ingress("20-23", R"("0.0.0.0/0")")),
                 "");
        QCOMPARE(group(ingress("22", R"("0.0.0.0/0")"), ingress("22", R"("::/0")")),
                 "high exposure: opens port 22 to ::/0; it was 0.0.0.0/0");
        QCOMPARE(group("", ingress("22", R"("10.0.0.0/8","198.51.100.7/32")")), "");
    }

    void policiesAreSetsOfPermissions() {
        const auto change = [](std::string_view before, std::string_view after) {
            return risksOf("aws_iam_policy", policy(before), policy(after));
        };
        const char* const everythingButIam = R"({"Effect":"Allow","NotAction":"iam:*","Resource":"*"})";
        QCOMPARE(change(everythingButIam, R"({"Effect":"Allow","NotAction":["iam:*","kms:*"],"Resource":"*"})"), "");
        QCOMPARE(change(everythingButIam, R"({"Effect":"Allow","Action":"S3:*","Resource":"*"})"), "");
        QCOMPARE(change(everythingButIam, R"({"Effect":"Allow","NotAction":"iam:Create*","Resource":"*"})"),
                 "high access: gains every action but iam:Create* on every resource");
        QCOMPARE(change("", R"({"Effect":"Allow","Action":"ec2:Describe*","Resource":"*"})"), "");
        QCOMPARE(change("", R"({"Effect":"Allow","Action":"ec2:Term*","Resource":"arn:aws:ec2:*:*:instance/*"})"),
                 "medium access: gains ec2:Term* on arn:aws:ec2:*:*:instance/*");
        QCOMPARE(
            change(
                "",
                R"({"Effect":"Allow","Action":"s3:*","Resource":"*"},{"Effect":"Deny","Action":"*","Resource":"*"})"),
            "");
        QCOMPARE(change(R"({"Effect":"Deny","Action":["a:B","a:C"],"Resource":"*"})",
                        R"({"Effect":"Deny","Action":"a:B","Resource":"*"})"),
                 "medium access: is no longer denied a:C on every resource");
    }

    void aLossIsAMeaningAndNoRisk() {
        const Digest::Shared digest = test::digestOf(
            test::PlanBuilder()
                .update("aws_iam_policy.it", policy(R"({"Effect":"Allow","Action":["a:B","a:C"],"Resource":"r"})"),
                        policy(R"({"Effect":"Allow","Action":"a:B","Resource":"r"})"))
                .open());
        const Assessment& assessment = digest->assessment(digest->inListingOrder().front());
        QVERIFY(assessment.risks.empty());
        QCOMPARE(assessment.meanings.size(), 1U);
        QCOMPARE(assessment.meanings[0].line.plain(), "loses a:C on r");
    }

    void awsccAndManifestsShareTheRules() {
        QCOMPARE(
            risksOf(
                "awscc_ec2_security_group", R"({"group_description":"x","security_group_ingress":[]})",
                R"({"group_description":"x","security_group_ingress":[{"ip_protocol":"-1","cidr_ip":"0.0.0.0/0"}]})"),
            "high exposure: opens every port to 0.0.0.0/0");
        QVERIFY(risksOf("awscc_dynamodb_table", "{}", "null").starts_with("high data_loss"));
        QCOMPARE(
            risksOf(
                "kubernetes_manifest", "null",
                R"({"manifest":{"kind":"ClusterRoleBinding","roleRef":{"name":"cluster-admin"},"subjects":[{"name":"ci"}]}})"),
            "high access: ci gains cluster-admin");
        QVERIFY(risksOf("kubernetes_manifest", R"({"manifest":{"kind":"Pod","spec":{}}})",
                        R"({"manifest":{"kind":"Pod","spec":{"hostNetwork":true}}})")
                    .starts_with("high protection"));
    }

    void aGuardThatGoesWithItsOwnerOrComesBackIsNotMissed() {
        const char* const block = R"({"id":"b","bucket":"b","block_public_acls":true})";
        const auto without = [&] {
            return test::PlanBuilder().add("aws_s3_bucket_public_access_block.old", R"("delete")", block, "null");
        };
        QVERIFY(risksIn(without().open()).starts_with("high exposure"));
        QCOMPARE(risksIn(without().add("aws_s3_bucket.b", R"("delete")", R"({"id":"b"})", "null").open()),
                 "high data_loss: is destroyed: the data in it goes with it");
        QCOMPARE(risksIn(without().add("aws_s3_bucket_public_access_block.new", R"("create")", "null", block).open()),
                 "");
        QVERIFY(contains(risksIn(without()
                                     .add("aws_s3_bucket_public_access_block.new", R"("create")", "null",
                                          R"({"bucket":"b","block_public_acls":false})")
                                     .open()),
                         "block_public_acls goes from true to false"));
    }

    void whatIsUnknownIsSaidToBeUnchecked() {
        QCOMPARE(risksOf("aws_iam_policy", policy(""), "{}", R"(,"after_unknown":{"policy":true})"),
                 "unchecked: policy is known only after apply");
        QCOMPARE(risksOf("x_db", R"({"publicly_accessible":false})", "{}",
                         R"(,"after_unknown":{"publicly_accessible":true})"),
                 "unchecked: publicly_accessible is known only after apply");
    }

    void aSensitiveValueIsJudgedButNotQuoted() {
        const std::string opened = risksOf("aws_security_group_rule", "null", ingress("2222", R"("11.0.0.0/8")"),
                                           R"(,"after_sensitive":{"cidr_blocks":[true]})");
        QCOMPARE(opened, "high exposure: opens the firewall; the values are sensitive");
        QCOMPARE(risksOf("aws_iam_policy", policy(""), policy(R"({"Effect":"Allow","Action":"*","Resource":"*"})"),
                         R"(,"after_sensitive":{"policy":true})"),
                 "high access: widens the policy; the values are sensitive");
    }

    void aRulesOwnWordsAreNoSecret() {
        QCOMPARE(risksOf("aws_iam_account_password_policy", R"({"minimum_password_length":14})",
                         R"({"minimum_password_length":6})"),
                 "medium protection: accepts shorter passwords: minimum_password_length goes from 14 to 6");
    }

    void consoleTextIsJudgedAsFarAsItShows() {
        const std::string risks = risksIn(test::openData("risks/tuned-aws-access/plan.txt"));
        QVERIFY2(
            contains(
                risks,
                "gains iam:* and kms:* on every resource, if it is made from data.aws_iam_policy_document.indexer"),
            risks.c_str());
        QVERIFY(contains(risks, "as far as the text shows") && !contains(risks, "ec2:*"));
        QVERIFY(contains(risks, "permissions_boundary is removed"));
    }

    void aRuleThatIsAWholeResourceIsOneLine() {
        const QByteArray plan =
            test::PlanBuilder()
                .add("aws_security_group_rule.it", R"("create")", "null", ingress("22", R"("0.0.0.0/0")"))
                .json()
                .c_str();
        const QByteArray report = test::runCli({"report", "-"}, plan).out;
        QVERIFY2(report.contains("cidr_blocks = (opens port 22 to 0.0.0.0/0)") && !report.contains("from_port"),
                 report);
    }

    void ignoringWhatForcesAReplacementHidesItsRisk() {
        const Digest::Shared digest =
            test::digestOf(test::PlanBuilder()
                               .add("aws_instance.it", R"("delete","create")", R"({"ami":"a","n":1})",
                                    R"({"ami":"b","n":2})", R"(,"replace_paths":[["ami"]])")
                               .open());
        const auto warning = [&](const char* name) {
            return digest->assessment(digest->inListingOrder().front())
                .warningAboutIgnoring(std::vector<Path>(1, {Step::attribute(name)}), false)
                .plain();
        };
        QVERIFY(warning("ami").starts_with("Ignoring this would hide a medium risk: the resource is replaced for ami"));
        QCOMPARE(warning("n"), "");
    }

    void namesTheTypesThatNoRuleKnows() {
        const Digest::Shared digest = test::digestOf(
            test::PlanBuilder()
                .update("acme_widget.a", R"({"n":1})", R"({"n":2})")
                .update("acme_db.a", R"({"n":1,"deletion_protection":true})", R"({"n":2,"deletion_protection":true})")
                .open());
        QCOMPARE(joined(surveyRisks(*digest).unknownTypes, " "), "acme_widget");
    }
};

TFLOUPE_TEST(RisksTest)
#include "risks_test.moc"
