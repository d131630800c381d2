package host

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// servedSession is a call.Session with what only the host knows of the run.
type servedSession struct {
	*call.Session
	host *Host
	// servesPulumi means that the requests come from Pulumi's bridge. That sends a resource's state and
	// plans it for the diff, and then does both again for the change, without the first plan's mark.
	servesPulumi bool

	givenMeta atomic.Pointer[any] // by SetMeta
	types     sync.Map            // of describe.Key to *trackedType
	// typesReported and typesBlocked mean that unknownTypes has given its warnings, and its errors.
	typesReported, typesBlocked atomic.Bool
	files                       files
	auditedKinds                func() audit.Kinds
}

func (h *Host) newSession(resolved settings.Settings, m *model.Model, skipReason string) *servedSession {
	s := &servedSession{Session: call.NewSession(resolved, m, skipReason), host: h}
	s.Activity = &h.Activity
	s.HasClient = func(ctx context.Context) bool {
		meta, _ := s.meta(ctx, h.own)
		return meta != nil
	}
	s.auditedKinds = sync.OnceValue(func() audit.Kinds { return audit.KindsOf(s.auditedTypes()) })
	return s
}

// newCall returns the call for a request about a type. config may be nil.
func (s *servedSession) newCall(typeName string, class settings.Class, config *wire.Encoded) *call.Call {
	c := call.New(s.Session, typeName, class)
	c.Config = config
	if s.Files != nil {
		t := s.lookUp(typeName, class)
		c.Shape = t.shape()
		s.noteSeen(t, class, config, false)
	}
	return c
}

// meta returns the client for checks that the host runs itself, or the bug that keeps it from that.
func (s *servedSession) meta(ctx context.Context, of Front) (any, []outcome.Finding) {
	if meta, bug := of.Meta(ctx); meta != nil || bug != nil {
		return meta, bug
	}
	if meta := s.givenMeta.Load(); meta != nil {
		return *meta, nil
	}
	for _, front := range s.host.fronts() {
		if meta, bug := front.Meta(ctx); meta != nil || bug != nil {
			return meta, bug
		}
	}
	return nil, nil
}

// evaluate runs checks that the host runs itself, and so must find a meta for.
func (s *servedSession) evaluate(ctx context.Context, c *call.Call, subject eval.Subject, p declared, read func() *value.Value) []outcome.Finding {
	subject.Meta, subject.MetaFault = s.meta(ctx, p.front)
	findings := c.Evaluate(ctx, subject, p.Root, read)
	for i, f := range findings {
		if f.Kind == outcome.Bug && p.front.ByPath() && subject.Meta == nil && subject.MetaFault == nil {
			findings[i].Detail = words.Join("\n", f.Detail, report.NoMeta)
		}
	}
	return findings
}
