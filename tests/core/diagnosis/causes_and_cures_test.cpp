#include "core/diagnosis/failed_apply.h"
#include "core/project/treatment.h"
#include "core/report/diagnosis_report.h"
#include "tests/support/files.h"
#include "tests/support/plan_builder.h"
#include "tests/support/small_plans.h"
#include "tests/support/suite.h"
#include "tests/support/units.h"

using namespace tfloupe;

class CausesAndCuresTest : public QObject {
    Q_OBJECT

    /// A copy of a recording, so that cures can be written.
    struct Recording {
        explicit Recording(const QString& name) {
            test::copyFolder(test::dataPath("perpetual/" + name), folder.path());
            plan = openBundle({.paths = {folder.filePath("plan.json").toStdString()}}).value();
            const auto previous = openBundle({.paths = {folder.filePath("previous.json").toStdString()}});
            diagnosis = diagnose(*plan, {.previous = previous.value()}).value();
        }

        const Finding& about(const char* address) const { return *diagnosis.about(plan->find(address).value()).at(0); }
        QByteArray source() const { return test::readBytes(folder.filePath("main.tf")); }

        QTemporaryDir folder;
        Bundle::Shared plan;
        Diagnosis diagnosis;
    };

    static std::string diagnosisOf(const std::string& text) {
        const PlanAndLog opened = openPlanOrLog({.pasted = Bytes::copyOf(text)}).value();
        return toTerminal(diagnosisText(diagnose(*opened.plan, {.log = opened.log}).value()), false);
    }

private Q_SLOTS:
    void namesTheTrueCauseOfEachRecording() {
        const QDir all(test::dataPath("perpetual"));
        std::size_t labels = 0;
        for (const QString& name : all.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (!all.exists(name + "/diagnosis.json"))
                continue;
            const Recording recording(name);
            const Value labelled = test::json(test::readBytes(all.filePath(name + "/diagnosis.json")).toStdString());
            for (const Value& label : labelled.elements()) {
                const std::string& address = label["address"].text();
                bool comesBack = false;
                Prose said;
                for (const Finding* finding : recording.diagnosis.about(recording.plan->find(address).value())) {
                    comesBack |= finding->perpetual;
                    (said += finding->evidence) += finding->steps.at(0).text;
                    QVERIFY2(label["outside"].isTrue() || finding->kind != FindingKind::OutsideChange, address.c_str());
                }
                const auto isSaid = [&](const Value& cause) { return contains(said.plain(), cause.text()); };
                QVERIFY2(comesBack == label["perpetual"].isTrue(), address.c_str());
                QVERIFY2(label["names"].size() == 0 || std::ranges::any_of(label["names"].elements(), isSaid),
                         said.plain().c_str());
                ++labels;
            }
        }
        QCOMPARE(labels, 42U);
    }

    void changesWithOneCauseAreFoldedUnderIt() {
        const Recording recording("timestamp-through-module");
        const std::vector<Finding>& findings = recording.diagnosis.findings;
        QCOMPARE(findings.at(0).place, "main.tf:2");
        QCOMPARE(findings.at(1).root, std::optional<std::size_t>(0));
        QVERIFY(!recording.diagnosis.needsOwnCure(findings.at(1)));
    }

    void curesAreAddedAndUndoneInAnyOrder() {
        const Recording recording("aws-readback-second-round");
        const QByteArray before = recording.source();
        const Finding& instance = recording.about("aws_instance.app");
        const Finding& scaled = recording.about("aws_autoscaling_group.pool");
        const std::array cures{Cure{&instance, instance.safeCure()}, Cure{&scaled, &scaled.steps.at(1)}};
        QCOMPARE(recording.diagnosis.about(instance.ref).size(), 1U);
        QVERIFY(!scaled.safeCure());
        QCOMPARE(scaled.values.at(0).refreshed, "2");
        Treatment treatment;
        QVERIFY(treatment.add({cures.data(), 1}) && treatment.add({&cures[1], 1}));
        QVERIFY(
            recording.source().contains("  subnet_id              = aws_subnet.app.id\n  vpc_security_group_ids = ["));
        QVERIFY(treatment.remove(cures[0]));
        QCOMPARE(recording.source(),
                 QByteArray(before).replace("desired_capacity          = 0", "desired_capacity          = 2"));
        test::writeBytes(recording.folder.filePath("main.tf"), "# someone else's edit\n");
        QCOMPARE(treatment.remove(cures[1]).error().kind, Error::Kind::Stale);
    }

    void anIgnoreThatHidesASecuritySettingOrADeploymentIsNeverFirst() {
        for (const auto& [name, address, word] : {std::tuple{"aws-two-owners", "aws_security_group.front", "security"},
                                                  {"archive-holds-state", "terraform_data.function", "deployments"}}) {
            const Recording recording(name);
            const Finding& finding = recording.about(address);
            QVERIFY(finding.steps.front().edit.ignores.empty() && !finding.steps.back().edit.ignores.empty());
            QVERIFY(contains(finding.steps.back().caution.plain(), word));
            QCOMPARE(finding.safeCure(), &finding.steps.front());
        }
    }

    void aShortSecretShowsNeitherAsAValueNorInADiff() {
        const Recording recording("aws-two-owners");
        const Finding& finding = recording.about("aws_ssm_parameter.level_app");
        QCOMPARE(finding.values.at(0).refreshed, "(sensitive value)");
        QVERIFY(!contains(diagnosisJson(recording.diagnosis), R"(= \"debug\")"));
    }

    /// On real providers, a plan was empty after these edits and one apply.
    void repeatedResourcesAndExclusiveListsGetEdits() {
        const Recording recording("aws-lists-and-counts");
        QCOMPARE(recording.about("aws_iam_role_policy_attachments_exclusive.web").related.entry->address,
                 "aws_iam_role_policy_attachment.web");
        QVERIFY(Treatment().add(safeCuresOf(recording.diagnosis)));
        const QByteArray source =
            (recording.source() + test::readBytes(recording.folder.filePath("user/main.tf"))).simplified();
        for (const char* edit : {R"(dynamic "ingress" { for_each = range(length(var.ports)) content {)",
                                 "from_port = var.ports[ingress.key]", "from = aws_security_group_rule.each ",
                                 R"([aws_iam_policy.p["base"].arn, aws_iam_policy.p["extra"].arn])",
                                 R"([for item_key, item in toset(["extra"]) : aws_iam_policy.p[item_key].arn]]))",
                                 R"("aws_iam_role_policy_attachment" "job" { role = aws_iam_role.r["job"].name)",
                                 "user = aws_iam_user.user.name groups = [var.group] }", "source_hash = filemd5"})
            QVERIFY2(source.count(edit) == 1, edit);
        QVERIFY(!source.contains("user_attribute_update_settings"));
    }

    void aValueIsAdoptedWhereverItIsWritten() {
        const std::array<const char*, 3> places[] = {
            {"terragrunt.hcl", "locals {\n  n = 7\n}\ninputs = merge(x.y, { days = local.n })\n", "n = 90\n"},
            {"terraform.tfvars.json", R"({"days": 7})", R"({"days": 90})"},
            {"main.tf.json",
             R"({"resource": {"aws_cloudwatch_log_group": {"app": {"retention_in_days": 7, "name": "app"}}}})",
             R"("retention_in_days": 90,)"}};
        for (const auto& [file, text, edited] : places) {
            const QTemporaryDir folder;
            const bool isVariable = std::string_view(file) != "main.tf.json";
            QByteArray json = test::readBytes(TFLOUPE_SOURCE_DIR "/resources/lessons/12-drift/unedited/plan.json");
            if (isVariable) {
                json.replace(R"({"constant_value":7})", R"({"references":["var.days"]})")
                    .insert(1, R"("variables":{"days":{"value":7}},)");
                test::writeBytes(folder.filePath("main.tf"),
                                 "variable \"days\" {}\nresource \"aws_cloudwatch_log_group\" \"app\" {\n"
                                 "  name = \"app\"\n  retention_in_days = var.days\n}\n");
            }
            test::writeBytes(folder.filePath("plan.json"), json);
            test::writeBytes(folder.filePath(file), text);
            const Bundle::Shared plan = openBundle({.paths = {folder.filePath("plan.json").toStdString()}}).value();
            const Diagnosis diagnosis = diagnose(*plan).value();
            const Finding& finding = diagnosis.findings.at(0);
            const auto adopting =
                std::ranges::find(finding.steps, false, [](const NextStep& step) { return step.edit.patches.empty(); });
            QVERIFY2(adopting != finding.steps.end(), file);
            const Cure cure{&finding, &*adopting};
            QCOMPARE(Treatment().trialOf(*plan->units[0], {&cure, 1})->variables["days"].text(),
                     isVariable ? "90" : "");
            QVERIFY(Treatment().add({&cure, 1}) && test::readBytes(folder.filePath(file)).contains(edited));
        }
    }

    void everyOneOfManyAlikeFindingsGetsASureIgnore() {
        test::PlanBuilder builder;
        for (int i = 0; i < 150; ++i)
            builder.update(fmt::format("aws_sqs_queue.q[{}]", i),
                           fmt::format(R"({{"id":"q","tags":{{"K{}":"1m0s"}}}})", i),
                           fmt::format(R"({{"id":"q","tags":{{"K{}":"1m"}}}})", i));
        const Bundle::Shared plan = builder.open();
        const Diagnosis diagnosis = diagnose(*plan).value();
        QVERIFY(contains(diagnosis.findings.at(149).steps.back().snippet, R"(tags["K149"])"));
        QCOMPARE(diagnosis.findings.at(149).steps.back().text, diagnosis.findings.at(0).steps.back().text);
    }

    void anExcerptShowsWhatAnApiRewrites() {
        const std::pair<const char*, const char*> cases[] = {
            {R"(~ size = "1536Mi" -> "1.5Gi")", "same quantity"},
            {R"(~ size = "1536Mi" -> "1.6Gi")", "cannot show whether"},
            {R"(~ at = "2030-01-01T01:00:00+01:00" -> "2030-01-01T00:00:00Z")", "same time"},
            {"~ nets = [\n  - \"2001:0db8:0:0:0:0:0:0/48\",\n  + \"2001:db8::/48\",\n]", "same address"},
            {"+ options {\n  + strict = false\n}", "nothing in it"},
            {"- options {\n  - level = 3 -> null\n}", "fills in a default"},
            {"~ tags = {\n  + \"Team\" = \"a\"\n}", "cannot show whether"},
            {R"(~ pin = "--------" -> "1234")", "a mask"},
            {R"(~ hash = "AAAAAAAAAAAAAAAAAAAAAA==" -> "0123456789abcdef0123456789abcdef")", "different kinds"}};
        for (const auto& [lines, said] : cases) {
            const std::string text = diagnosisOf(
                fmt::format("  # a_b.x will be updated in-place\n  ~ resource \"a_b\" \"x\" {{\n      {}\n    }}\n",
                            QByteArray(lines).replace("\n", "\n        ").constData()));
            QVERIFY2(contains(text, said) && !contains(text, "proven"), text.c_str());
        }
    }

    void aLogAloneForetellsTheNextPlan() {
        const std::string timeout = diagnosisOf("a_b.x: Creating...\n\nError: waiting for B (b-1) create: timed out\n");
        QVERIFY2(contains(timeout, "next plan will destroy it") && contains(timeout, "untaint a_b.x"), timeout.c_str());
        const std::string refused = diagnosisOf("a_b.x: Creating...\n\nError: creating B: AlreadyExists\n");
        QVERIFY2(contains(refused, "import a_b.x") && !contains(refused, "untaint"), refused.c_str());
        const std::string inconsistent = diagnosisOf(
            "a_b.x: Creating...\n\nError: Provider produced inconsistent result after apply\n\nWhen applying changes "
            "to "
            "a_b.x, provider \"p\" produced an unexpected new value: .origin.url: was null, but now \"CANARY\".\n");
        QVERIFY2(contains(inconsistent, "comes back") && contains(inconsistent, "origin.url") &&
                     !contains(inconsistent, "CANARY"),
                 inconsistent.c_str());
    }

    void anExcerptGetsNoMoreThanItSupports() {
        const auto excerpt = [](const char* lines) {
            return diagnosisOf(fmt::format("  # a_b.x will be updated in-place\n  ~ resource \"a_b\" \"x\" {{\n{}"
                                           "        id = \"1\"\n    }}\n",
                                           lines));
        };
        QVERIFY(contains(excerpt(""), "no value shown differs"));
        QVERIFY(contains(excerpt("      ~ ttl = 1 -> 300\n"), "cannot show whether"));
        const std::string unknowns = excerpt("      + flat = false\n      ~ at = \"then\" -> (known after apply)\n");
        QVERIFY2(contains(unknowns, "flat is null on one side") && contains(unknowns, "1 may come back"),
                 unknowns.c_str());
    }
};

TFLOUPE_TEST(CausesAndCuresTest)
#include "causes_and_cures_test.moc"
