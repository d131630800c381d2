package sim_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // the live heap is tiny, so the default collects all the time
	clitest.Main(m, clitest.Providers{"sim": serveTraced})
}

// traced returns the scenario with that number. The first few have every kind of step and of
// edge, and the rest are seeded.
func traced(number int) scenario {
	a, b, c, d, e, f := named("a"), named("b"), named("c"), named("d"), named("e"), named("f")
	edited := func(n net, name, zone string) resource {
		return resource{state: n, live: n, config: net{Name: name, Size: 1, Zone: zone}}
	}
	after := func(r resource, configured, stored []int) resource {
		r.dependsOn, r.dependedOn = configured, stored
		return r
	}
	first := func(r resource) resource { r.createFirst = true; return r }
	written := []scenario{
		{resources: []resource{
			{config: a}, kept(b), edited(c, "c2", "east"), edited(d, "d", "west"), removed(e), {state: f, config: f}, {state: named("g")},
			{state: named("k"), live: sized(named("k"), 2)}, {state: named("l"), live: named("l"), forgotten: true},
			{state: named("h"), live: named("h"), config: named("h"), forced: true},
			{state: named("i"), live: named("i"), config: named("i2"), tainted: true},
			{live: named("j"), config: sized(named("j"), 2), imported: true},
		}, parallelism: 2},
		{resources: []resource{
			edited(a, "a2", "east"), after(removed(b), nil, []int{0}), after(edited(c, "c2", "east"), nil, []int{1}),
			after(kept(d), []int{2}, []int{2}), after(resource{config: e}, []int{3}, nil), after(edited(f, "f", "west"), []int{0}, nil),
		}},
		{resources: []resource{
			first(removed(a)), first(after(edited(b, "b2", "west"), nil, []int{0})), after(edited(c, "c2", "east"), []int{1}, []int{1}),
			edited(d, "d", closedZone), after(resource{config: e}, []int{3}, nil),
		}, noRefresh: true, unknownConfig: true},
	}
	s := generate(rand.New(rand.NewPCG(uint64(number), 0)), 6, 6)
	if number < len(written) {
		s = written[number]
		s.free = 10
	}
	for i := range s.resources {
		s.resources[i].delay = 0
	}
	return s
}

// TestTheSchedulerAllowsWhatTheCLIDoes replays each trace. Every request must be one that the
// scheduler could send next, with the same values and private data, and none may be left over.
func TestTheSchedulerAllowsWhatTheCLIDoes(t *testing.T) {
	cli := clitest.Setup(t)
	for number := range budget(4) {
		t.Run(strconv.Itoa(number), func(t *testing.T) {
			s := traced(number)
			s.cli = releaseOf(cli)
			if !cli.AtLeast("1.7") { // it has no removed block
				for i := range s.resources {
					s.resources[i].forgotten = false
				}
			}
			w := clitest.NewWorkspace(t, s.hcl())
			file := filepath.Join(w.Dir, "trace")
			must(0, os.WriteFile(file, nil, 0o600))
			must(0, os.WriteFile(filepath.Join(w.Dir, "terraform.tfstate"), s.stateFile(), 0o600))
			result := w.With("SIM_TRACE="+file, fmt.Sprint("SIM_SCENARIO=", number)).Run("apply", s.flags()...)
			if got, want := replay(t, s, readTrace(file)), readTrace(file); !slices.Equal(got, want) {
				t.Errorf("the CLI sent:\n%s\nthe scheduler sent:\n%s\n%v%v", strings.Join(want, "\n"), strings.Join(got, "\n"), s, result)
			}
		})
	}
}

func releaseOf(cli tfcli.CLI) release {
	switch {
	case cli.IsOpenTofu():
		return openTofu
	case cli.AtLeast("1.12"):
		return terraform115
	case cli.AtLeast("1.9.3"):
		return terraform111
	}
	return terraform15
}

// replay follows the trace for as long as the scheduler can, and returns its own.
func replay(t *testing.T, s scenario, trace []string) (got []string) {
	follow := order{gap: time.Hour, choose: func(r *run, ready []*node) int {
		return max(0, slices.IndexFunc(ready, func(n *node) bool { return len(got) < len(trace) && r.next(n).line() == trace[len(got)] }))
	}}
	start := func(a *api) tfprotov5.ProviderServer {
		return &recorder{bareServer: newBareServer(a), add: func(line string) int { got = append(got, line); return len(got) }}
	}
	synctest.Test(t, func(t *testing.T) { newRun(s).planAndApply(t.Context(), start, follow, follow) })
	return got
}

func (m message) line() string { return fmt.Sprint(m, " ", m.private) }

func readTrace(file string) []string {
	return strings.FieldsFunc(string(must(os.ReadFile(file))), func(r rune) bool { return r == '\n' })
}

func serveTraced() {
	s, file := traced(must(strconv.Atoi(os.Getenv("SIM_SCENARIO")))), os.Getenv("SIM_TRACE")
	trace := readTrace(file) // the plan's, if this is the apply
	server := &recorder{bareServer: newBareServer(newAPI(s)), add: func(line string) int {
		trace = append(trace, line)
		must(0, os.WriteFile(file, []byte(strings.Join(trace, "\n")), 0o600))
		return len(trace)
	}}
	must(0, tf5server.Serve("sim", func() tfprotov5.ProviderServer { return server }))
}

// recorder answers one request at a time. The private data of an answer is its request's line
// number, so a trace shows where each piece of it went.
type recorder struct {
	bareServer
	mu  sync.Mutex
	add func(line string) (number int)
}

func record[Req, Resp any](ctx context.Context, r *recorder, m message, inner func(context.Context, Req) (Resp, error), req Req) (Resp, []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return must(inner(ctx, req)), fmt.Appendf(nil, `{"line":"%d"}`, r.add(m.line()))
}

func (r *recorder) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	prior := decode(must(r.bareServer.UpgradeResourceState(ctx, req)).UpgradedState)
	resp, _ := record(ctx, r, message{method: "upgrade", prior: prior}, r.bareServer.UpgradeResourceState, req)
	return resp, nil
}

func (r *recorder) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	resp, private := record(ctx, r, message{method: "import", prior: net{ID: netID(req.ID)}}, r.bareServer.ImportResourceState, req)
	resp.ImportedResources[0].Private = private
	return resp, nil
}

func (r *recorder) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	resp, private := record(ctx, r, message{"read", decode(req.CurrentState), net{}, string(req.Private)}, r.bareServer.ReadResource, req)
	resp.Private = private
	return resp, nil
}

func (r *recorder) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	m := message{"plan", decode(req.PriorState), decode(req.ProposedNewState), string(req.PriorPrivate)}
	resp, private := record(ctx, r, m, r.bareServer.PlanResourceChange, req)
	resp.PlannedPrivate = private
	return resp, nil
}

func (r *recorder) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	m := message{"apply", decode(req.PriorState), decode(req.PlannedState), string(req.PlannedPrivate)}
	// What need not wait for a delete then overtakes it, and so shows an edge that the CLI lacks.
	time.Sleep(when(!m.next.exists(), 100*time.Millisecond))
	resp, _ := record(ctx, r, m, r.bareServer.ApplyResourceChange, req)
	return resp, nil
}
