package server

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// validation is the provider's state during `terraform validate`, which never
// configures it. If the user opts in, it configures itself for the first
// resource; any earlier, and it would also do so before every real
// configuration.
type validation struct {
	mu      sync.Mutex // held while configuring, so that other resources wait
	block   *tfprotov5.DynamicValue
	tried   bool
	session *session // nil if checks do not run
}

// PrepareProviderConfig validates the provider block, and remembers it.
func (s *Server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	s.validation.mu.Lock()
	s.validation.block = req.Config
	s.validation.mu.Unlock()
	return s.protocol.PrepareProviderConfig(ctx, req)
}

// ValidateResourceTypeConfig validates; it runs checks only if the user opts in.
func (s *Server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	resp, err := s.protocol.ValidateResourceTypeConfig(ctx, req)
	if err == nil && !HasError(resp.Diagnostics) {
		resp.Diagnostics = append(resp.Diagnostics, s.validate(ctx, req.TypeName, req.Config, true)...)
	}
	return resp, err
}

// ValidateDataSourceConfig validates; it runs checks only if the user opts in.
func (s *Server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	resp, err := s.protocol.ValidateDataSourceConfig(ctx, req)
	if err == nil && !HasError(resp.Diagnostics) {
		resp.Diagnostics = append(resp.Diagnostics, s.validate(ctx, req.TypeName, req.Config, false)...)
	}
	return resp, err
}

func (s *Server) validate(ctx context.Context, typeName string, config *tfprotov5.DynamicValue, managed bool) []*tfprotov5.Diagnostic {
	if s.configured.Load() != nil { // a plan or read follows, and does better
		return nil
	}
	current, diags := s.validationSession(ctx)
	if current == nil {
		return toProto(diags...)
	}
	t := s.target.DataSource(typeName)
	if managed {
		t = s.target.Resource(typeName)
	}
	if p := t.Program; p != nil {
		job := engine.Job{Call: s.call(current, typeName), Program: p, Subject: run.Subject{Meta: s.target.Meta(), Stateless: true}}
		valueType := t.valueType()
		if managed {
			job.Type = valueType
		}
		diags = append(diags, job.Check(ctx, func() *value.Value {
			return reify.Config(p.Shape, p.Reads, decode(config, valueType))
		})...)
	}
	return toProto(diags...)
}

// validationSession returns the session to check in, if any. Only the first
// call returns diagnostics.
func (s *Server) validationSession(ctx context.Context) (*session, diag.Diagnostics) {
	v := &s.validation
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.tried {
		return v.session, nil
	}
	v.tried = true
	if own, err := engine.Own(s.target.Settings).Resolve(nil); err == nil && !own.Validate && !s.target.Binds() {
		return nil, nil
	}
	block := v.block
	if block == nil { // Terraform does not send an empty one
		empty := sdk.InternalMap(s.target.Schema()).CoreConfigSchema()
		encoded, _ := msgpack.Marshal(empty.EmptyValue(), empty.ImpliedType()) // the type is its own
		block = &tfprotov5.DynamicValue{MsgPack: encoded}
	}
	next, err := s.newSession(ctx, block)
	switch wanted := next.Settings.Validate && next.Settings.Mode != settings.Off; {
	case err == nil && !wanted || !s.target.MayCheck():
		return nil, nil
	case err != nil:
		return nil, diag.Diagnostics{report.BadSettings(err)}
	}
	findings, err := s.configureSelf(ctx, next, block)
	if err != nil {
		return nil, diag.Diagnostics{report.CannotValidate(err.Error(), next.secrets())}
	}
	for i := range findings { // they go out with a resource's response
		findings[i].AttributePath = nil
		findings[i].Detail = "In the provider block.\n" + findings[i].Detail
	}
	v.session = next
	return next, append(findings, s.idleSkips(next.Settings)...)
}

func (s *Server) configureSelf(ctx context.Context, next *session, block *tfprotov5.DynamicValue) (diag.Diagnostics, error) {
	if next.idle != "" {
		return nil, errors.New("its block has a value that is not known during validation, such as a variable")
	}
	prepared, err := s.protocol.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: block})
	if err != nil {
		return nil, err
	}
	if err := errorOf(prepared.Diagnostics); err != nil {
		return nil, err
	}
	resp, findings, err := s.configure(ctx, next, &tfprotov5.ConfigureProviderRequest{Config: block})
	if err != nil {
		return nil, err
	}
	return findings, errorOf(resp.Diagnostics)
}

func errorOf(diags []*tfprotov5.Diagnostic) error {
	var errs []error
	for _, d := range diags {
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			errs = append(errs, errors.New(strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")))
		}
	}
	return errors.Join(errs...)
}
