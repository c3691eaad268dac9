#include "core/project/treatment.h"
#include "core/system/terraform.h"
#include "tests/live/live_project.h"
#include "tests/support/files.h"

using namespace tfloupe;

class ProjectTest : public QObject {
    Q_OBJECT

    static constexpr const char* stamped = "resource \"terraform_data\" \"it\" {\n  input = timestamp()\n}\n";

    static ProjectPlan planOf(const QString& folder, const ProjectOptions& options = {},
                              Initialising initialising = Initialising::No) {
        return Project::open(folder.toStdString(), options).value().plan(initialising, nullptr, {}, {}).value();
    }

    static const PlanHistory::Round& addPlan(PlanHistory& history, ProjectPlan plan) {
        if (!plan.errors.empty())
            qFatal("%s", plan.errors.front().message.c_str());
        return history.add(std::move(plan));
    }

private Q_SLOTS:
    void initTestCase_data() { test::addLivePrograms(); }
    void init() { test::useLiveProgram(); }

    void planningWritesNothingAndSeesAnApply() {
        const test::LiveProject live;
        live.write("main.tf", stamped);
        PlanHistory history;
        const auto files = live.snapshot().keys();
        addPlan(history, planOf(live.path()));
        QCOMPARE(live.snapshot().keys(), files);
        QVERIFY(!addPlan(history, planOf(live.path())).evidence.previous);
        live.apply();
        addPlan(history, planOf(live.path()));
        const PlanHistory::Round& round = history.rounds().back();
        QVERIFY(round.followsApply);
        QCOMPARE(round.evidence.previous->units, history.rounds().at(1).plan.bundle->units);
        QCOMPARE(round.delta->summary(), "0 fixed, 1 kept, 0 added");
    }

    void anErrorHasItsLineAndInitIsOffered() {
        const test::LiveProject live;
        live.write("main.tf", "module \"m\" {\n  source = \"./m\"\n}\n");
        live.write("m/main.tf", "\noutput \"o\" {\n  value = local.missing\n}\n");
        QVERIFY(Project::open(live.path().toStdString())->needsInit() && planOf(live.path()).needsInit);
        const PlanError error = planOf(live.path(), {}, Initialising::First).errors.at(0);
        QCOMPARE(fmt::format("{}:{}:{}", error.file, error.line, error.sourceLine),
                 "m/main.tf:3:  value = local.missing");
    }

    void curesEmptyThePlanOfEveryKind() {
        const QByteArray mirror = qgetenv("TFLOUPE_TEST_PROVIDERS");
        if (mirror.isEmpty())
            QSKIP("TFLOUPE_TEST_PROVIDERS names no mirror of archive, external, local, random and tls");
        const test::LiveProject live;
        live.write("../rc", fmt::format("provider_installation {{\n  filesystem_mirror {{ path = \"{}\" }}\n}}\n",
                                        mirror.toStdString()));
        qputenv("TF_CLI_CONFIG_FILE", live.path("../rc").toUtf8());
        test::copyFolder(test::dataPath("perpetual/every-kind"), live.path());
        PlanHistory history;
        addPlan(history, planOf(live.path(), {.variables = {"run_id=1"}}, Initialising::First));
        live.run({"apply", "-auto-approve", "-var=run_id=1"});
        const PlanHistory::Round second = addPlan(history, planOf(live.path(), {.variables = {"run_id=2"}}));

        const Diagnosis diagnosis = diagnose(*second.plan.bundle, second.evidence).value();
        QCOMPARE(diagnosis.perpetualChanges, diagnosis.changes);
        std::vector<Cure> cures = safeCuresOf(diagnosis);
        std::set<std::string> causes;
        for (const Finding& finding : diagnosis.findings) {
            if (!diagnosis.needsOwnCure(finding))
                continue;
            causes.insert(finding.ref.entry->address);
            const auto isEdit = [](const NextStep& step) { return !step.edit.empty(); };
            const auto edit = std::ranges::find_if(finding.steps, isEdit);
            QVERIFY2(edit != finding.steps.end(), finding.ref.entry->address.c_str());
            if (!finding.safeCure())
                cures.push_back({&finding, &*edit});
        }
        QCOMPARE(causes.size(), 12U);
        QVERIFY(Treatment().add(cures));
        live.run({"fmt", "-check", "-recursive"});
        live.run({"apply", "-auto-approve", "-var=run_id=3"});
        addPlan(history, planOf(live.path(), {.variables = {"run_id=4"}}));
        const PlanHistory::Round& last = history.rounds().back();
        QCOMPARE(joined(last.delta->kept, " ") + joined(last.delta->added, " "), "");
        QCOMPARE(last.delta->fixed.size(), diagnosis.changes);
    }

    void aTrialHasThePlansWorkspaceAndKeepsItsPlanAndVariablesOffTheDisk() {
        const test::LiveProject live;
        live.write("main.tf", stamped + std::string("variable \"password\" {}\n"));
        live.run({"workspace", "new", "blue"});
        live.apply({"-var=password=CANARY"});
        live.run({"workspace", "select", "default"});
        const Bundle::Shared plan = planOf(live.path(), {.workspace = "blue", .variables = {"password=CANARY"}}).bundle;
        const Diagnosis diagnosis = diagnose(*plan).value();
        const CureTrial trial =
            CureTrial::prepare({}, {{&diagnosis.findings.at(0), &diagnosis.findings.at(0).steps.at(1)}}).value();
        const std::filesystem::path scratch =
            std::filesystem::path(trial.commands().back().arguments.back()).parent_path();
        std::set<std::string> onDisk;
        const auto look = [&] {
            for (std::error_code gone; const auto& file : std::filesystem::directory_iterator(scratch, gone))
                if (!file.is_symlink())
                    onDisk.insert(file.path().filename().string());
            return false;
        };
        QCOMPARE(trial.run({.isCancelled = look}, {})->kind, CureTrial::Outcome::Kind::Cured);
        QCOMPARE(onDisk, (std::set<std::string>{"files", "in-use", "tmp"}));
    }

    void aConfigurationInJsonIsCured() {
        const test::LiveProject live;
        live.write("main.tf.json", R"json({"resource": {"terraform_data": {
  "stamped": {"input": "made at ${timestamp()}"},
  "unique": {"triggers_replace": {"id": "${uuid()}"}}}}})json");
        live.apply();
        const Bundle::Shared plan = planOf(live.path()).bundle;
        const Diagnosis diagnosis = diagnose(*plan).value();
        const std::vector<Cure> cures = safeCuresOf(diagnosis);
        QCOMPARE(std::ranges::count(cures, true, [](Cure cure) { return cure.step->edit.ignores.empty(); }), 2);
        QVERIFY(Treatment().add(cures));
        live.apply();
        QCOMPARE(diagnose(*planOf(live.path()).bundle)->changes, 0U);
    }

    void underTerragruntTheRealSourceIsVerifiedAndEdited() {
        const std::optional<std::string> terragrunt = findProgram("terragrunt");
        if (!terragrunt)
            QSKIP("terragrunt is not on PATH");
        qputenv("TG_TF_PATH", qgetenv("TFLOUPE_TERRAFORM"));
        const test::LiveProject live;
        // No plan records the workspace or an ephemeral input, so only Terragrunt can give them.
        live.write("../../modules/app/main.tf", stamped);
        live.write("../../modules/app/token.tf", "variable \"token\" {\n  ephemeral = true\n}\n");
        live.write("app/terragrunt.hcl", R"(terraform {
  source = "../../../modules//app"
  extra_arguments "blue" {
    commands = ["apply", "plan", "show"]
    env_vars = { TF_WORKSPACE = "blue" }
  }
}
inputs = { token = "t" }
)");
        const Invocation apply{*terragrunt, {"apply", "-auto-approve"}, live.path("app").toStdString()};
        QCOMPARE(runProcess(apply)->exitCode, 0);
        PlanHistory history;
        const Bundle::Shared plan = addPlan(history, planOf(live.path())).plan.bundle;
        const Diagnosis diagnosis = diagnose(*plan).value();
        const std::vector cures{Cure{&diagnosis.findings.at(0), &diagnosis.findings.at(0).steps.at(1)}};
        Treatment treatment;
        QCOMPARE(CureTrial::prepare(treatment, cures)->run({}, {})->kind, CureTrial::Outcome::Kind::Cured);
        QVERIFY(treatment.add(cures));
        QVERIFY(test::readBytes(live.path("../../modules/app/main.tf")).contains("ignore_changes"));
        QCOMPARE(CureTrial::prepare(treatment, cures)->run({}, {})->kind, CureTrial::Outcome::Kind::Cured);
        QCOMPARE(joined(addPlan(history, planOf(live.path())).delta->fixed, " "), "app: terraform_data.it");
    }
};

TFLOUPE_TEST(ProjectTest)
#include "project_test.moc"
