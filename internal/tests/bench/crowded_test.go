//go:build linux

package bench_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// This file measures the provider's processes in real plans where each resource concerns the others.

const crowd = 5_000

// usageVariable names the folder in which each process of the provider leaves its usage.
const usageVariable = "BENCH_USAGE"

// usage is what the provider's processes have used in one command.
type usage struct {
	CPU    time.Duration
	PeakMB float64
	// wholeCPU has Terraform's too.
	wholeCPU time.Duration
}

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"test": func() {
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: crowdedProvider})
		if err := writeUsage(); err != nil {
			panic(err)
		}
	}})
}

// BenchmarkObjects plans subnets in one network. Each has a rule that compares it with all the others.
func BenchmarkObjects(b *testing.B) {
	w := clitest.NewWorkspace(b, fmt.Sprintf(`resource "test_subnet" "all" {
  count = %d
  name  = "subnet-${count.index}"
  net   = "main"
  cidr  = cidrsubnet("10.0.0.0/8", 16, count.index)
}`, crowd))
	comparePlans(b, w, tfcli.Changes{Add: crowd})
}

// BenchmarkShiftedCount plans a count in which each instance takes the name of the next.
func BenchmarkShiftedCount(b *testing.B) {
	for typeName, want := range map[string]tfcli.Changes{"test_renamed": {Change: crowd}, "test_replaced": {Add: crowd, Remove: crowd}} {
		b.Run(typeName, func(b *testing.B) {
			w := clitest.NewWorkspace(b, fmt.Sprintf(`resource %q "all" {
  count = %d
  name  = "role-${count.index + 1}"
}`, typeName, crowd))
			writeRoles(b, w, typeName)
			comparePlans(b, w, want)
		})
	}
}

func crowdedProvider() *schema.Provider {
	noOverlap := schema.Rule{
		Name: "no_overlap", Inputs: []string{"cidr", "net"}, Sees: []string{"subnet"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			own := in.Get("cidr")
			for _, other := range in.Objects("subnet", in.Get("net").(string)) {
				if other.Values["cidr"] == own {
					return errors.New("the range is taken")
				}
			}
			return nil
		},
	}
	subnet := rig.String()
	subnet.Provides, subnet.ProvidesIn, subnet.Exposes = "subnet", []string{"net"}, []string{"cidr"}

	roles := rig.Kind("role", func(_ context.Context, _ any, names []string) ([]string, error) {
		return slices.DeleteFunc(names, func(name string) bool { return name == fmt.Sprint("role-", crowd) }), nil
	})
	role := func(forceNew bool) *schema.Resource {
		name := rig.String(roles.Available())
		name.Provides, name.ForceNew = "role", forceNew
		return rig.Resource(rig.Attributes{"name": name, "note": rig.String()})
	}
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"test_subnet":   rig.Resource(rig.Attributes{"name": subnet, "net": rig.String(), "cidr": rig.String()}, noOverlap),
		"test_renamed":  role(false),
		"test_replaced": role(true),
	}}
}

// writeRoles writes the state, since an apply of so many resources takes Terraform many minutes.
func writeRoles(b *testing.B, w clitest.Workspace, typeName string) {
	instances := make([]string, crowd)
	for i := range instances {
		instances[i] = fmt.Sprintf(`{"index_key": %d, "attributes": {"id": "%[1]d", "name": "role-%[1]d"}}`, i)
	}
	state := fmt.Sprintf(`{"version": 4, "resources": [{"mode": "managed", "type": %q, "name": "all", "provider": "provider[\"hashicorp/test\"]", "instances": [%s]}]}`,
		typeName, strings.Join(instances, ","))
	if err := os.WriteFile(filepath.Join(w.Dir, "terraform.tfstate"), []byte(state), 0o600); err != nil {
		b.Fatal(err)
	}
}

// comparePlans reports the usage of a plan with checks, and with them off.
func comparePlans(b *testing.B, w clitest.Workspace, want tfcli.Changes) {
	var off, on usage
	for b.Loop() {
		off.addPlan(b, w.With("TF_PREFLIGHT=off"), want)
		on.addPlan(b, w, want)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(on.wholeCPU.Seconds()/off.wholeCPU.Seconds(), "CPU-ratio")
	b.ReportMetric(on.CPU.Seconds()/off.CPU.Seconds(), "provider-CPU-ratio")
	b.ReportMetric(off.PeakMB, "off-peak-MB")
	b.ReportMetric(on.PeakMB, "peak-MB")
}

func (u *usage) addPlan(b *testing.B, w clitest.Workspace, want tfcli.Changes) {
	folder := b.TempDir()
	before, errBefore := usedCPU(syscall.RUSAGE_CHILDREN)
	got := w.With(usageVariable + "=" + folder).MustRun("plan").Changes
	after, errAfter := usedCPU(syscall.RUSAGE_CHILDREN)
	if err := errors.Join(errBefore, errAfter); err != nil || got != want {
		b.Fatalf("the plan has %+v, want %+v; error: %v", got, want, err)
	}
	u.wholeCPU += after - before

	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	if len(files) == 0 {
		b.Fatal("no process has left its usage")
	}
	for _, file := range files {
		var process usage
		text, err := os.ReadFile(file)
		if err = errors.Join(err, json.Unmarshal(text, &process)); err != nil {
			b.Fatal(err)
		}
		u.CPU, u.PeakMB = u.CPU+process.CPU, max(u.PeakMB, process.PeakMB)
	}
}

// writeUsage takes the peak from /proc, since that of getrusage may be the parent's.
func writeUsage() error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kB float64
	if _, err := fmt.Sscan(peak, &kB); err != nil {
		return err
	}
	cpu, err := usedCPU(syscall.RUSAGE_SELF)
	if err != nil {
		return err
	}
	text, err := json.Marshal(usage{CPU: cpu, PeakMB: kB * 1024 / 1e6})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(os.Getenv(usageVariable), strconv.Itoa(os.Getpid())), text, 0o600)
}
