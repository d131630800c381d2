package gate_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	ours   = safe{Owner: "us"}
	locked = safe{Owner: "us", Locked: true}
)

// In each case the API changes after the plan to remove the safe was saved.
func TestADeleteFailsClosed(t *testing.T) {
	t.Parallel()
	const skipEntry = "TF_PREFLIGHT_SKIP=vault_safe.lock"
	inAPI, careless := []string{"VAULT_GUARD=api"}, []string{"VAULT_READ=careless", "TF_PREFLIGHT_TIMEOUT=500ms"}
	for name, c := range map[string]struct {
		env     []string
		live    safe
		request string
		times   int
		answer  func(http.ResponseWriter, *http.Request) bool
		refusal []string
	}{
		"one failed read stops no sound delete":      {nil, ours, "GET /safes", 1, status(503), nil},
		"one failed read hides no lock":              {nil, locked, "GET /safes", 1, status(503), []string{"a is locked"}},
		"every read fails":                           {nil, ours, "GET /safes", always, status(503), []string{"could not be read", "503", skipEntry}},
		"every read fails, and the rule is skipped":  {[]string{skipEntry}, ours, "GET /safes", always, status(503), nil},
		"every read fails, and the rule only warns":  {[]string{"TF_PREFLIGHT_WARN=vault_safe.lock"}, ours, "GET /safes", always, status(503), nil},
		"a warning of no answer lifts no guard":      {append(inAPI, "TF_PREFLIGHT_WARN=denied"), ours, "GET /locks", always, status(403), []string{"403", skipEntry}},
		"a stale not found hides no lock":            {nil, locked, "GET /safes", 1, status(404), []string{"a is locked"}},
		"nor does one that ends an outage":           {nil, locked, "GET /safes", 4, inTurn(503, 503, 503, 404), []string{"a is locked"}},
		"a slow read gets no deadline of ours":       {careless, locked, "GET /safes", always, after(time.Second), []string{"a is locked"}},
		"one hung read stops no sound delete":        {careless, ours, "GET /safes", 1, hang, nil},
		"a ban of the guard stops no sound delete":   {inAPI, ours, "GET /locks", 1, status(429), nil},
		"a ban of the guard hides no lock":           {inAPI, locked, "GET /locks", 1, status(429), []string{"a is locked"}},
		"the guard's API is down, and has no answer": {inAPI, ours, "GET /locks", always, status(503), []string{"503", skipEntry}},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVault(t, c.env...)
			v.planRemoval(inSDK)
			v.api.put("a", c.live)
			v.api.intercept(c.request, c.times, c.answer)
			got, refused := v.Run("apply", "saved"), c.refusal != nil
			if v.wantInState(refused); refused {
				v.wantErrors(got, 1, c.refusal...)
				v.wantSafes(map[string]safe{"a": c.live})
			} else {
				v.wantErrors(got, 0)
				v.wantSafes(nil)
			}
		})
	}
}

func TestAnInterruptedReadRefusesTheDelete(t *testing.T) {
	v := newVault(t, "VAULT_READ=careless")
	v.planRemoval(inSDK)
	v.api.put("a", locked)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	v.api.intercept("GET /safes", always, func(_ http.ResponseWriter, r *http.Request) bool {
		interrupt()
		<-r.Context().Done()
		return true
	})
	if got := v.RunContext(ctx, "apply", "saved"); got.ExitCode == 0 {
		t.Errorf("the apply succeeded: %v", got)
	}
	v.wantSafes(map[string]safe{"a": locked})
	v.wantInState(true)
}

func TestARuleWithInputsGuardsTheOldObjectOfAReplacement(t *testing.T) {
	v := newVault(t, "VAULT_GUARD=api")
	v.Write(block(inSDK, "a", "us"))
	v.MustRun("apply")
	v.api.put("a", locked)
	v.Write(block(inSDK, "b", "us"))
	v.wantErrors(v.Run("apply"), 1, "a is locked")
	v.wantSafes(map[string]safe{"a": locked})
}

func TestTheReadBeforeADeleteIsTerraformsOwn(t *testing.T) {
	t.Parallel()
	for _, typeName := range []string{inSDK, inFramework} {
		for name, c := range map[string]struct {
			config  string
			flags   []string
			tainted bool
		}{
			"removed":       {},
			"replaced":      {config: block(typeName, "b", "us")},
			"forced":        {config: block(typeName, "a", "us"), flags: []string{"-replace=" + typeName + ".x"}},
			"tainted":       {config: block(typeName, "a", "us"), tainted: true},
			"created first": {config: block(typeName, "b", "us", createFirst)},
		} {
			t.Run(typeName+" "+name, func(t *testing.T) {
				v := newVault(t)
				v.Write(block(typeName, "a", "us"))
				v.MustRun("apply")
				v.MustRun("plan")
				own := v.api.taken("GET /safes/a")
				if c.tainted {
					v.MustRun("taint", typeName+".x")
				}
				v.Write(c.config)
				v.MustRun("plan", append(c.flags, "-out=saved")...)
				v.api.taken("")
				v.MustRun("apply", "saved")
				got := slices.Compact(v.api.taken("GET /safes/a"))
				// A tainted object's identity comes from the provider's last read, even if the CLI knows of none.
				if len(own) != 1 || len(got) != 1 || got[0] != own[0] && got[0] != strings.Replace(own[0], "identity=", "identity=a", 1) {
					t.Errorf("the gate read with %q, and Terraform with %q", got, own)
				}
			})
		}
	}
}

func TestAnObjectThatIsGoneLeavesTheState(t *testing.T) {
	t.Parallel()
	for _, typeName := range []string{inSDK, inFramework} {
		t.Run(typeName, func(t *testing.T) {
			v := newVault(t)
			if typeName == inFramework && !v.CLI.AtLeast("1.12") || v.CLI.IsOpenTofu() && typeName == inFramework {
				t.Skip("without an identity from the CLI, the Framework fails even a refresh of such an object")
			}
			v.planRemoval(typeName)
			v.api.remove("a")
			v.wantErrors(v.Run("apply", "saved"), 0)
			v.wantInState(false)
		})
	}
}

// The API may only have failed to find it.
func TestALockedObjectThatSeemsGoneIsNotDeleted(t *testing.T) {
	v := newVault(t)
	v.Write(block(inSDK, "a", "us"))
	v.MustRun("apply")
	v.api.put("a", locked)
	v.MustRun("apply", "-refresh-only")
	v.Write("")
	v.With("TF_PREFLIGHT=warn").MustRun("plan", "-out=saved")
	v.api.intercept("GET /safes", always, status(404))
	got := v.Run("apply", "saved")
	if w := got.Warnings(); got.ExitCode != 0 || len(w) != 1 || !strings.Contains(w[0].Summary, "is gone") {
		t.Errorf("want a warning that the object is gone, got %v", got)
	}
	v.wantSafes(map[string]safe{"a": locked})
	v.wantInState(false)
}
