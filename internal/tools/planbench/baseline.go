package main

import (
	"context"
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"golang.org/x/sync/errgroup"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
)

// sdkServer is the provider on the plain SDK. The check, if any, gets the whole list.
func sdkServer(client *api.Client, check customdiff.ValueValidationFunc) tfprotov5.ProviderServer {
	instance := &sdk.Resource{
		CreateContext: create, ReadContext: sdk.NoopContext, UpdateContext: sdk.NoopContext, DeleteContext: sdk.NoopContext,
		Schema: map[string]*sdk.Schema{"subnets": {Type: sdk.TypeList, Required: true, Elem: &sdk.Schema{Type: sdk.TypeString}}},
	}
	if check != nil {
		instance.CustomizeDiff = customdiff.ValidateValue("subnets", check)
	}
	types := map[string]*sdk.Resource{"bench_instance": instance}
	addOtherTypes(types, func() *sdk.Resource {
		return &sdk.Resource{
			CreateContext: create, ReadContext: sdk.NoopContext, UpdateContext: sdk.NoopContext, DeleteContext: sdk.NoopContext,
			Schema: otherAttributes(sdk.Schema{Type: sdk.TypeString, Optional: true}),
		}
	})
	return sdk.NewGRPCProviderServer(&sdk.Provider{ConfigureContextFunc: configureWith(client), ResourcesMap: types})
}

// checkInTurn is what an author writes first.
func checkInTurn(ctx context.Context, list, meta any) error {
	var errs []error
	for _, name := range list.([]any) {
		errs = append(errs, checkSubnet(ctx, name, meta))
	}
	return errors.Join(errs...)
}

// cache asks once for each name; concurrent callers share the request.
type cache struct{ answers sync.Map }

// checkAtOnce is what an author writes after profiling. Its limit is for each
// resource, so it may have more requests in flight than Preflight allows itself.
func (c *cache) checkAtOnce(ctx context.Context, list, meta any) error {
	var group errgroup.Group
	group.SetLimit(16)
	for _, name := range list.([]any) {
		answer, _ := c.answers.LoadOrStore(name, sync.OnceValue(func() error { return checkSubnet(ctx, name, meta) }))
		group.Go(answer.(func() error))
	}
	return group.Wait()
}
