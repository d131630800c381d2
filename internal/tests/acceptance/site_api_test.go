package acceptance_test

import (
	"net/http/httptest"
	"net/netip"
	"strconv"
	"testing"

	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// newSite returns a lab for the provider "site". Its API enforces all that the provider's checks
// look for, so a configuration that applies is sound.
func newSite(t *testing.T) (lab, *fake.Cloud) {
	t.Helper()
	l := newLab(t, "site")
	api := fake.New(fake.Store{Objects: map[string]fake.Object{}, References: map[string][]fake.Reference{
		"disk":         {{Field: "image", Kind: "image"}},
		"instance":     {{Field: "subnet", Kind: "subnet"}},
		"subscription": {{Field: "zone", Kind: "zone"}},
		"feature":      {{Field: "zone", Kind: "zone"}},
		"job":          {{Field: "namespace", Kind: "namespace", Parent: true}},
		"machine":      {{Field: "group", Kind: "group", Parent: true}},
		"backup":       {{Field: "group", Kind: "group"}, {Field: "machine", Kind: "machine", Within: "group"}},
	}}, answerSite)
	server := httptest.NewServer(fake.Handler(api.Do))
	t.Cleanup(server.Close)
	return l.with("SITE_ENDPOINT=" + server.URL), api
}

func answerSite(s fake.Store, req request) (fake.Response, error) {
	if req.Op == fake.Create || req.Op == fake.Update || req.Op == fake.Validate {
		if !siteAllows(s, req) {
			return fake.Response{}, &fake.Refusal{Reason: fake.Invalid, Kind: req.Kind, Key: req.Fields["name"]}
		}
	}
	return s.Answer(req)
}

func siteAllows(s fake.Store, req request) bool {
	own := req.Fields
	named := func(kind string) fake.Fields { return s.Read(s.Find(kind, "", own[kind])) }
	another := func(kind string, test func(other fake.Fields) bool) bool {
		for id, o := range s.Objects {
			if o.Kind == kind && id != req.Key && test(s.Read(id)) {
				return true
			}
		}
		return false
	}
	switch req.Kind {
	case "disk":
		return number(own["gb"]) >= number(named("image")["gb"])
	case "instance":
		return own["zone"] == named("subnet")["zone"]
	case "subnet":
		return !another("subnet", func(other fake.Fields) bool { return overlap(own["cidr"], other["cidr"]) })
	case "listener":
		return !another("listener", func(other fake.Fields) bool {
			return other["pool"] == own["pool"] && other["balancer"] != own["balancer"]
		})
	case "feature":
		return another("subscription", func(other fake.Fields) bool { return other["zone"] == own["zone"] && other["tier"] == "pro" })
	case "bucket":
		return s.Find("permission", "", "create-buckets") != ""
	case "job":
		return number(own["cores"]) <= number(named("namespace")["cores"])
	}
	return true
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// overlap is false unless both are ranges of addresses.
func overlap(a, b string) bool {
	first, _ := netip.ParsePrefix(a)
	second, _ := netip.ParsePrefix(b)
	return first.Overlaps(second)
}
