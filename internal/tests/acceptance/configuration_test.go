package acceptance_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
)

func TestSomethingElseCreatesTheObject(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.api.before = func(request) {
			if _, err := os.Stat(filepath.Join(l.Dir, "made")); err == nil {
				l.api.add("group/scripted")
			}
		}
		l.use("ops", "another provider", "manifest", "only the dry run", "provisioner", "no Provides").run("plan -out=saved",
			warns("acme_user.ann", "does not exist", "other_group.ops may", "Code: missing."),
			warns("acme_manifest.m", `type "widget" does not exist`, "other_package.p may"),
			warns("acme_manifest.n", "the dry run knows no type", "other_package.q may", "Code: rule."),
			warns("acme_user.bob", `group "scripted" does not exist`, "terraform_data.script may"),
			warns("acme_user.cat", `group "dev" does not exist`, "acme_team.dev may"),
		)
		// A saved plan may be applied where there are no files.
		if err := os.Remove(filepath.Join(l.Dir, "main.tf")); err != nil {
			l.t.Fatal(err)
		}
		l.run("apply saved").sent("create", "group/ops", "user/ann", "type/widget", "manifest/m", "type/gadget", "manifest/n", "user/bob", "group/dev", "user/cat")

		// The team no longer changes, so it explains nothing.
		l.use("no Provides", "after the team").run("plan", rejects("acme_user.dan", `group "nowhere" does not exist`))
	})
}

func TestAnotherAliasCreatesTheObjectWithoutProvides(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("team of another alias").run("plan -out=saved", warns("acme_user.cat", `group "dev" does not exist`, "acme_team.dev may"))
		l.run("apply saved").sent("create", "group/dev", "user/cat")
		l.run("plan -var group=dve -out=saved", warns("acme_user.cat", `group "dve" does not exist`, "acme_team.dev may"))
		l.anyWarning().run("apply saved", rejects("acme_user.cat", `group "dve" does not exist`)).sent("update")
	})
}

func TestSomethingElseRaisesTheQuota(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.api.Edit(func(s *fake.Store) { s.Quota = 4 })
		l.api.before = func(req request) {
			if req.Op == fake.Create && req.Kind == "limit" {
				l.api.Edit(func(s *fake.Store) { s.Quota = 8 })
			}
		}
		l.use("range without a dependency").run("apply")
		l.use("range without a dependency", "limit").run("apply", warns("", "exceeds the quota of ranges", "acme_limit.more may")).
			sent("create", "limit/more", "volume/r0", "volume/r1", "volume/r2", "volume/r3", "volume/r4")
	})
}

// The resources that depend on the limit fit by themselves. The one that is read slowly tips the total.
func TestAResourceWithoutTheDependencyTipsTheQuota(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.api.Edit(func(s *fake.Store) { s.Quota = 6 })
		l.use("range without a dependency").run("apply")
		l.api.inject(fault{op: fake.Get, Fault: fake.Fault{Latency: time.Second}}, "volume")
		l.use("range without a dependency", "limit").run("plan -var size=2", warns("", "exceeds the quota of ranges", "acme_limit.more may"))
	})
}

func TestAResourceThatDoesNotGrowPutsNoQuotaInDoubt(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.api.Edit(func(s *fake.Store) { s.Quota = 4 })
		l.use("ops", "range after the group").run("apply")
		l.api.inject(fault{op: fake.Get, Fault: fake.Fault{Latency: time.Second}}, "volume")
		l.use("ops", "range after the group", "large range").run("plan", rejects("", "exceeds the quota of ranges"))
	})
}

// The API does not count the first range until its create has ended.
func TestTheGateCountsWhatIsUnderWay(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.api.Edit(func(s *fake.Store) { s.Quota = 4 })
		l.api.inject(fault{op: fake.Create, Fault: fake.Fault{Latency: time.Second}}, "group")
		l.api.inject(fault{op: fake.Create, Fault: fake.Fault{Latency: 2 * time.Second}}, "volume")
		l.use("two late ranges").run("apply", rejects("acme_range.second", "exceeds the quota of ranges")).sent("create", "group/pause", "volume/first")
	})
}

// A warning does not wait, and so cannot tell whether the API's answer counts the first range already.
func TestWhatIsOnlyUnderWayGivesNoWarning(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.api.Edit(func(s *fake.Store) { s.Quota = 4 })
		l.api.inject(fault{op: fake.Create, Fault: fake.Fault{Latency: time.Second}}, "group")
		l.api.inject(fault{op: fake.Create, Fault: fake.Fault{Latency: 2 * time.Second}}, "volume")
		l.with("TF_PREFLIGHT=warn").use("two late ranges").run("apply").sent("create", "group/pause", "volume/first", "volume/second")
	})
}

func TestANameThatOnlyABlockWithoutInstancesHas(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		missing := rejects("acme_user.eve", `role "ghost" does not exist`)
		l.use("role with no instance", "owned user").run("apply")
		l.run("apply -var owner=ghost -var generation=2", missing).sent("delete")
		l.anyWarning().run("apply -var owner=ghost", missing).sent("update")
	})
}

func TestAnUnknownThatMayTurnOutNull(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("surely a note").run("plan", rejects("acme_bare.c", "it takes no note"))

		inDoubt := warns("acme_bare.b", "it takes no note", "note is not known yet, and may turn out null")
		l.use("maybe a note").run("apply", inDoubt).sent("create", "bare/b")
		l.run("apply -var wanted=yes -var generation=2", rejects("acme_bare.b", "may turn out null", "would be destroyed")).sent("delete")
		l.run("apply -var wanted=yes", inDoubt, rejects("acme_bare.b", "it takes no note")).sent("update")
	})
}

func TestAReplacementInDoubt(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("replaced").anyWarning().run("apply")
		l.run("apply -var type=next", warns("acme_manifest.m", "other_package.p may", "may have destroyed the old object")).sent("create", "manifest/m")
	})
}

func TestDependsOnExcusesNoTypoInAReplacement(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		typo := rejects("acme_user.ann", `group "opps" does not exist`, "other_group.ops may", "would be destroyed", "-target")
		l.use("ops", "replaced after", "created first after").anyWarning().run("apply")
		l.run("apply -var group=opps -var generation=2", typo, warns("acme_user.bob", "other_group.ops may")).sent("delete")

		l.use("ops", "replaced after").anyWarning().run("plan -var group=opps -replace=acme_user.ann", typo)
		l.with("TF_PREFLIGHT=warn").run("plan -var group=opps -var generation=2", warns("acme_user.ann", "would be destroyed"))
		l.use("ops", "replaced after", "new after").run("plan", warns("acme_user.new", "only a warning"))
		l.use("ops", "replaced after")
		if got := l.RunText("taint", "acme_user.ann"); got.ExitCode != 0 {
			t.Fatal(got)
		}
		l.run("apply -var group=opps", typo).sent("delete")
	})
}

func TestTheGateStopsATypoThatWasInDoubt(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("ops", "typo in doubt").run("plan -out=saved", warns("acme_user.ann", `group "opps" does not exist`, "other_group.ops may"))
		l.anyWarning().run("apply saved", rejects("acme_user.ann", `group "opps" does not exist`)).sent("create", "group/ops")
	})
}

func TestDoubtSparesOtherBlocks(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("ops", "another provider", "plain typos").run("plan",
			warns("acme_user.ann", "other_group.ops may"),
			rejects("acme_user.literal", `group "in-literal" does not exist`, "groups=in-literal"),
			rejects("acme_user.variable", `group "in-variable" does not exist`, "groups=in-variable"),
			rejects("acme_user.local", `group "in-local" does not exist`),
			rejects(`acme_user.each["a"]`, `group "in-each" does not exist`),
		)
	})
}

func TestDoubtSoftensNoConflictAndNoGuard(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("ops", "guarded").run("apply")
		l.use("ops", "guarded", "taken and duplicate").run("plan -var generation=2",
			rejects("acme_role.old", "old is kept"),
			rejects("acme_role.pinned", "pinned is pinned"),
			rejects("acme_role.taken", `role "admin" already exists`),
			rejects("", `role "twin" is also claimed`),
		)
	})
}

// reporting returns the lab with a log and a report, and a function that verifies that the report has no secret.
func (l lab) reporting() (_ lab, verify func()) {
	path := filepath.Join(l.t.TempDir(), "report.jsonl")
	return l.with("TF_PREFLIGHT_REPORT="+path, "TF_LOG_PROVIDER=debug"), func() {
		l.t.Helper()
		if report, err := os.ReadFile(path); err != nil || len(report) == 0 || strings.Contains(string(report), secret) {
			l.t.Errorf("the report is %s (%v)", report, err)
		}
	}
}

func TestSecretsOfTheConfiguration(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		reporting, verify := l.use("customer", "secret owner", "secret in the source", "secret of another type").reporting()
		for _, l := range []lab{l, reporting} {
			l.run("plan",
				rejects("acme_user.ann", `role "(sensitive value of var.customer)" does not exist`),
				rejects("acme_user.bob", `role "(sensitive value of sensitive())" does not exist`),
				warns("acme_user.cat", `role "(sensitive value of acme_team.dev.token)" does not exist`),
			).keepsSecrets()
		}
		verify()
	})
}

func TestASecretInFilesThatWereEditedAfterThePlan(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("ops", "customer", "secret in doubt").anyWarning().run("plan -out=saved")
		l.use("ops", "customer", "secret owner renamed").anyWarning().
			run("apply saved", rejects("acme_user.ann", `role "(sensitive value of var.customer)" does not exist`)).keepsSecrets()
	})
}

func TestAShortSecretThatARuleIsShown(t *testing.T) {
	l, _ := newSite(t)
	l.use("short secret").run("plan", rejects("site_subnet.second", `overlaps that of subnet "(sensitive value of var.short)"`))
}

func TestAShortSecretOfAnotherResource(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("short secret").run("plan", rejects("acme_user.bob", `group "(sensitive value of var.short)" does not exist`))
	})
}

func TestASecretName(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		reporting, verify := l.use("customer", "secret name").reporting()
		reporting.run("plan").keepsSecrets()
		reporting.with("TF_PREFLIGHT=audit").run("apply")
		verify()

		got := l.use("customer", "secret name", "near the secret").run("plan", rejects("acme_user.dan", `"hunte-corp" does not exist`))
		got.Diagnostics = append(got.Diagnostics, l.run("plan -destroy -refresh=false", rejects("", "(sensitive value of var.customer) is kept")).Diagnostics...)
		for _, d := range got.Diagnostics { // Terraform itself prints the id
			if strings.Contains(d.String(), secret) {
				l.t.Errorf("a secret shows in: %s", d)
			}
		}
	})
}

func TestANameThatIsKeptUnderCreateBeforeDestroy(t *testing.T) {
	onBothFronts(t, "configuration", func(l lab) {
		l.use("create first").run("apply")
		l.run("plan -var generation=2", warns("acme_role.same", `role "same"`, "create_before_destroy", "Code: name_kept."))
	})
}

func TestModulesAndOtherFolders(t *testing.T) {
	l := newCloud(t, "configuration", fronts.Schema).with("TF_DATA_DIR=data").
		writeFile("stack/users/main.tf.json", "module").writeFile("stack/users/override.tf", "module override")
	root := "\uFEFF" + strings.ReplaceAll(l.sections("ops", "customer", "module call"), "\n", "\r\n")
	if err := os.WriteFile(filepath.Join(l.Dir, "stack", "main.tf"), []byte(root), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := l.RunText("-chdir=stack", "get"); got.ExitCode != 0 {
		t.Fatal(got)
	}
	got := result{l.RunText("-chdir=stack", "plan", "-no-color"), l}.keepsSecrets()
	for _, want := range []string{"Warning: group ", "other_group.ops may", `Error: role "(sensitive value of var.customer)" does not exist`} {
		if !strings.Contains(got.Stdout+got.Stderr, want) {
			t.Errorf("no %q in %s", want, got.Result)
		}
	}
}
