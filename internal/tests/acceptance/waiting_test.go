package acceptance_test

import (
	"slices"
	"testing"
	"time"

	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
)

// overIdleTime is longer than a request waits while Terraform sends nothing.
const overIdleTime = 4 * time.Second

const exceedsQuota = "exceeds the quota"

func changesHands(object string) finding { return warns("", object+" changes hands") }

// withRemedy is an error that says how to order the old holder first.
func withRemedy(address, text string) finding {
	return rejects(address, text, "moved block", "depends_on")
}

// unsure tolerates the warning of a request that does not wait.
func (l lab) unsure() lab {
	l.tolerated = []string{"may be taken"}
	return l
}

// With a short timeout, a wait that had a limit would reach it.
func TestWaitLastsWhileARequestIsOpen(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("holder", "host").run("apply")
		l.api.inject(delays(fake.Get, overIdleTime+time.Second), "host")
		l.use("holder after the host", "host").with("TF_PREFLIGHT_TIMEOUT=1400ms").run("plan", changesHands(`net "a"`))
	})
}

func TestKeysChangeAmongManySlowReads(t *testing.T) {
	clitest.Slow(t)
	onBothFronts(t, "waiting", func(l lab) {
		l.use("keyed").unchecked().run("apply -var prefix=old")
		l.api.inject(readsSlowly, "net")
		for range 3 {
			l.unsure().with("TF_PREFLIGHT_TIMEOUT=1400ms").run("plan -var prefix=new -parallelism=6",
				changesHands(`net "n0"`), changesHands(`net "n1"`), changesHands(`net "n2"`))
		}
	})
}

func TestNameHolderComesAfterAnotherProvider(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("holder").run("apply")
		l.use("gap", "holder after the gap").run("plan", changesHands(`net "a"`))
	})
}

func TestQuotaHolderComesAfterAnotherProvider(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("disk").run("apply")
		l.use("gap", "new disk", "disk that shrinks after the gap").run("plan")
	})
}

func TestNameHolderComesAfterAnImport(t *testing.T) {
	l := newLab(t, "waiting").use("imported holder")
	l.api.put("role/app", map[string]string{"name": "app"})
	l.api.inject(delays("import", overIdleTime), "role")
	l.run("plan", changesHands(`role "app"`))
}

func TestHolderAfterALongGapGivesTheRemedy(t *testing.T) {
	clitest.Slow(t)
	l := newCloud(t, "waiting", fronts.Schema).anyWarning()
	l.use("holder", "disk").run("apply")
	l.use("gap", "holder after the gap", "disk").run("plan -var gap=8000", withRemedy("cloud_net.new", `net "a" already exists`))
	l.use("gap", "holder", "new disk", "disk that shrinks after the gap").run("plan -var gap=8000", withRemedy("cloud_disk.new", exceedsQuota))
}

func TestHolderThatDependsOnTheTakerGivesTheRemedy(t *testing.T) {
	l := newCloud(t, "waiting", fronts.Framework6)
	l.use("holder", "disk").run("apply")
	l.use("holder after the taker", "disk").run("plan", withRemedy("cloud_net.new", `net "a" already exists`))
	l.use("holder", "new disk", "disk that shrinks after the new one").run("plan", withRemedy("cloud_disk.new", exceedsQuota))
}

// A check block turns the data source's error into a warning, so the run goes on.
func TestQuotaAfterARejectionInACheckBlock(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("disk").run("apply")
		l.api.inject(delays(fake.Get, 1500*time.Millisecond), "disk")
		l.use("gap", "disk", "new disk after the gap", "failing check block").anyWarning().with("TF_PREFLIGHT=strict").
			run("plan -var gap=300", warns("", `image "wrong" does not exist`), rejects("", exceedsQuota))
	})
}

// In the next two, the new resource is planned while the unchanged one is being read.

func TestQuotaErrorIsOnTheResourceThatGrows(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("disk").run("apply")
		l.api.inject(delays(fake.Get, 1500*time.Millisecond), "disk")
		l.use("gap", "disk", "new disk after the gap").run("plan -var gap=300", rejects("cloud_disk.new", exceedsQuota))
	})
}

func TestDuplicateErrorIsOnTheNewResource(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("holder").run("apply")
		l.api.inject(delays(fake.Get, 1500*time.Millisecond), "net")
		l.use("gap", "holder", "copy after the gap").run("plan -var gap=300", rejects("cloud_net.new", `net "a"`))
	})
}

func TestOneRequestWaitsAndReportsEveryName(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.api.add("net/a", "net/b")
		got := l.use("holder", "second name").run("plan",
			rejects("", `net "a" already exists`), rejects("", `net "b" already exists`), warns("", "may be taken"))
		if errors := got.Errors(); errors[0].Address != errors[1].Address || errors[0].Address == got.Warnings()[0].Address {
			l.t.Errorf("want both errors on one resource, and the warning on the other: %+v", got.Diagnostics)
		}
	})
}

// The net is already waiting when the disk is planned.
func TestQuotaErrorOnAnotherResourceNamesTheOneThatGrows(t *testing.T) {
	onBothFronts(t, "waiting", func(l lab) {
		l.use("disk").run("apply")
		l.api.add("net/a")
		got := l.use("gap", "holder", "disk", "new disk after the gap").anyWarning().
			run("plan", rejects("", `net "a" already exists`), rejects("", exceedsQuota))
		if !slices.ContainsFunc(got.Errors(), rejects("cloud_disk.new", exceedsQuota).matches) &&
			!slices.ContainsFunc(got.Errors(), rejects("", exceedsQuota, `disk "new"`).matches) {
			l.t.Errorf("nothing says which disk grows: %s", got)
		}
	})
}

// BenchmarkNamesShift plans a count of 200 in which each name moves to the next instance.
func BenchmarkNamesShift(b *testing.B) {
	l := openLab(b, "waiting").use("shifting names").with("CLOUD_FRONT=" + string(fronts.Schema))
	l.unchecked().run("apply -var first=1")
	l.api.inject(fault{op: fake.Get, Fault: fake.Fault{Latency: 300 * time.Millisecond, Jitter: 700 * time.Millisecond}}, "net")
	l.reportSlowdown(b, "plan -var first=0")
}

// BenchmarkTaintedInstance plans 100 guarded instances that all look like the tainted one.
func BenchmarkTaintedInstance(b *testing.B) {
	l := openLab(b, "waiting").use("alike clusters").with("CLOUD_FRONT=" + string(fronts.Schema))
	l.unchecked().run("apply -var n=1")
	l.run("taint cloud_cluster.db[0]")
	l.reportSlowdown(b, "plan -var n=100")
}

// reportSlowdown reports how many times as long the command takes with checks as without.
func (l lab) reportSlowdown(b *testing.B, command string) {
	timed := func(l lab) time.Duration {
		start := time.Now()
		l.anyWarning().run(command)
		return time.Since(start)
	}
	var off, on time.Duration
	for b.Loop() {
		off += timed(l.unchecked())
		on += timed(l)
	}
	b.ReportMetric(off.Seconds()/float64(b.N), "unchecked-s/plan")
	b.ReportMetric(on.Seconds()/off.Seconds(), "x-unchecked")
}
