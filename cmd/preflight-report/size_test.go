package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// largeFile has ten lines for each resource, half from its plan and half from its apply. Each
// has a finding with a reason of its own. In an audit, one in a thousand is a false alarm.
func largeFile(tb testing.TB, lines int, isAudit bool) string {
	tb.Helper()
	file, err := os.Create(filepath.Join(tb.TempDir(), "large.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	w := bufio.NewWriter(file)
	for _, run := range []string{"plan", "apply"} {
		for i := range lines / 10 {
			start := fmt.Sprintf(`{"v":1,"time":"2026-03-02T10:00:00Z","run":%q,"change":%d,"audit":%t,"type":"acme_server","name":"web-%[2]d",`, run, i+1, isAudit)
			outcome := func(outcome, code, reason string) {
				fmt.Fprintf(w, `%s"path":"image","check":"image","outcome":%q,"code":%q,"reason":%q,"duration_ms":12}`+"\n", start, outcome, code, reason)
			}
			event := func(event string) {
				fmt.Fprintf(w, `%s"event":%q,"action":"create","traits":["%016x","8c1f0a6e55d2b7c4","f3a9d04417be6c21"]}`+"\n", start, event, i)
			}
			outcome("passed", "", "")
			outcome("passed", "", "")
			switch {
			case !isAudit:
				outcome("warned", "invalid", fmt.Sprint("image ", i, " is deprecated"))
				outcome("passed", "", "")
				outcome("passed", "", "")
			case run == "apply":
				outcome("passed", "", "")
				event("planned")
				event("applied")
			case i%1000 == 0:
				outcome("rejected", "missing", fmt.Sprint("no image ", i))
				outcome("passed", "", "")
				event("planned")
			default:
				outcome("postponed", "unknown", fmt.Sprint("image ", i, " is not known"))
				outcome("passed", "", "")
				event("planned")
			}
		}
	}
	if err := w.Flush(); err != nil {
		tb.Fatal(err)
	}
	return file.Name()
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryDoesNotGrowWithLines(t *testing.T) {
	const lines = 50_000
	file := largeFile(t, lines, true)
	before := liveBytes()
	counts, auditor := tally.New(), audit.New()
	defer auditor.Close()
	if _, _, err := reportfile.Read(file, func(line *reportfile.Line) error { counts.Add(line); return auditor.Add(line) }); err != nil {
		t.Fatal(err)
	}
	result, err := auditor.Result()
	if err != nil || result.FalseAlarms() != 5 {
		t.Fatalf("got %d false alarms and %v", result.FalseAlarms(), err)
	}
	if kept := liveBytes() - before; kept > 4*lines {
		t.Errorf("%d lines left %d bytes in use", lines, kept)
	}
	runtime.KeepAlive(counts)
}

func BenchmarkMillionLines(b *testing.B) {
	for name, status := range map[string]int{"plan": exitOK, "audit": exitWrong} {
		b.Run(name, func(b *testing.B) {
			file := largeFile(b, 1_000_000, name == "audit")
			for b.Loop() {
				if got := command(file); got.status != status {
					b.Fatalf("%+v", got)
				}
			}
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			b.ReportMetric(float64(stats.HeapSys)/1e6, "peak-heap-MB")
		})
	}
}
