package acceptance_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	fake "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// This file has what the author of the provider "site" writes for its checks.

var (
	siteImages     = siteKind("image")
	siteSubnets    = siteKind("subnet")
	siteZones      = siteKind("zone")
	siteNamespaces = siteKind("namespace")
	siteJobs       = siteKind("job", validation.Parent{Kind: "namespace", Attribute: "namespace"})
	siteMachines   = siteKind("machine", validation.Parent{Kind: "group", Attribute: "group"})
)

func exposing(kind string, exposed ...string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Required: true, Provides: kind, Exposes: exposed}
}

func siteImage() *schema.Resource {
	return &schema.Resource{Schema: attributes{"name": exposing("image", "gb"), "gb": integer(), "note": text()}}
}

func siteDisk() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": text(), "image": text(siteImages.Exists()), "gb": forcesNew(integer())},
		Rules: []schema.Rule{{
			Name: "holds_image", Inputs: []string{"gb", "image"}, Sees: []string{"image"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				image, planned := in.Object("image", in.Get("image").(string))
				need, _ := image.Values["gb"].(int)
				if !planned {
					live, err := meta.(siteClient).get(ctx, "image", in.Get("image").(string))
					if need = number(live["gb"]); err != nil {
						return err
					}
				}
				if in.Get("gb").(int) < need {
					return fmt.Errorf("the image needs %d GB", need)
				}
				return nil
			},
		}},
	}
}

func siteInstance() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": text(), "subnet": text(siteSubnets.Exists()), "zone": text()},
		Rules: []schema.Rule{{
			Name: "zone_of_subnet", Inputs: []string{"zone", "subnet"}, Sees: []string{"subnet"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				subnet, planned := in.Object("subnet", in.Get("subnet").(string))
				zone, _ := subnet.Values["zone"].(string)
				if !planned {
					live, err := meta.(siteClient).get(ctx, "subnet", in.Get("subnet").(string))
					if zone = live["zone"]; err != nil {
						return err
					}
				}
				if zone != "" && zone != in.Get("zone") {
					return fmt.Errorf("the subnet is in zone %q", zone)
				}
				return nil
			},
		}},
	}
}

func siteSubnet() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": exposing("subnet", "zone", "cidr"), "zone": text(), "cidr": text()},
		Rules: []schema.Rule{{
			Name: "no_overlap", Inputs: []string{"cidr"}, Sees: []string{"subnet"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				for _, other := range in.Objects("subnet") {
					if cidr, _ := other.Values["cidr"].(string); overlap(cidr, in.Get("cidr").(string)) {
						return fmt.Errorf("the range overlaps that of subnet %q", other.Name)
					}
				}
				live, err := meta.(siteClient).list(ctx, "subnet")
				for _, other := range live {
					if _, planned := in.Object("subnet", other["name"]); !planned && overlap(other["cidr"], in.Get("cidr").(string)) {
						return fmt.Errorf("the range overlaps that of subnet %q", other["name"])
					}
				}
				return err
			},
		}},
	}
}

// A listener that stays in its pool does not ask the API, which still has those that are planned after it.
func siteListener() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": exposing("listener", "pool", "balancer"), "pool": text(), "balancer": forcesNew(text())},
		Rules: []schema.Rule{{
			Name: "one_balancer", On: schema.OnCreate | schema.OnUpdate | schema.OnReplace, Inputs: []string{"pool", "balancer"}, Sees: []string{"listener"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				pool, balancer := in.Get("pool"), in.Get("balancer")
				for _, other := range in.Objects("listener") {
					if its, known := other.Values["balancer"]; known && its != balancer && other.Values["pool"] == pool {
						return fmt.Errorf("the pool serves balancer %q", its)
					}
				}
				if in.Prior("pool") == pool {
					return nil
				}
				live, err := meta.(siteClient).list(ctx, "listener")
				for _, other := range live {
					if _, planned := in.Object("listener", other["name"]); !planned && other["balancer"] != balancer && other["pool"] == pool {
						return fmt.Errorf("the pool serves balancer %q", other["balancer"])
					}
				}
				return err
			},
		}},
	}
}

func siteZone() *schema.Resource {
	return &schema.Resource{Schema: attributes{"name": exposing("zone", "tier"), "tier": text()}}
}

func siteSubscription() *schema.Resource {
	zone := text(siteZones.Exists())
	zone.Changes = "zone"
	return &schema.Resource{Schema: attributes{"name": text(), "zone": zone, "tier": text()}}
}

func siteFeature() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": text(), "zone": text(siteZones.Exists())},
		Rules: []schema.Rule{{
			Name: "tier", Inputs: []string{"zone"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				return meta.(siteClient).dryRun(ctx, "feature", fake.Fields{"zone": in.Get("zone").(string)})
			},
		}},
	}
}

// An addon needs the same as a feature, and reads the zone's own tier from the plan.
func siteAddon() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": text(), "zone": text(siteZones.Exists())},
		Rules: []schema.Rule{{
			Name: "tier", Inputs: []string{"zone"}, Sees: []string{"zone"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				zone, planned := in.Object("zone", in.Get("zone").(string))
				if !planned {
					return meta.(siteClient).dryRun(ctx, "feature", fake.Fields{"zone": in.Get("zone").(string)})
				}
				if zone.Values["tier"] != "pro" {
					return errors.New("the tier is too low")
				}
				return nil
			},
		}},
	}
}

func siteBucket() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"name": text()},
		Rules: []schema.Rule{{
			Name: "permitted", On: schema.OnCreate, Sees: []string{"permission"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				if granted, planned := in.Object("permission", "create-buckets"); planned && granted.Action != schema.OnDelete {
					return nil
				}
				if live, err := meta.(siteClient).get(ctx, "permission", "create-buckets"); live != nil || err != nil {
					return err
				}
				return errors.New("you lack the permission create-buckets")
			},
		}},
	}
}

// documentField derives a field of the documents of one kind.
func documentField(kind, field string, checks ...schema.NetworkValidator) schema.Derived {
	return schema.Derived{From: []string{"body"}, NetworkValidators: checks, Value: func(in schema.RuleInput) any {
		if fields := parseDocument(in.Get("body")); fields["kind"] == kind {
			return fields[field]
		}
		return nil
	}}
}

func siteDocument() *schema.Resource {
	job, namespace := documentField("job", "name", siteJobs.Available()), documentField("namespace", "name")
	job.Provides, job.ProvidesIn, namespace.Provides = "job", []string{"namespace"}, "namespace"
	return &schema.Resource{
		Schema:  attributes{"body": text()},
		Derived: map[string]schema.Derived{"job": job, "own_namespace": namespace, "namespace": documentField("job", "namespace", siteNamespaces.Exists())},
		Rules: []schema.Rule{{
			Name: "dry_run", Inputs: []string{"body"},
			Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
				fields := parseDocument(in.Get("body"))
				return meta.(siteClient).dryRun(ctx, fields["kind"], fields)
			},
		}},
	}
}

func siteMachine() *schema.Resource {
	return &schema.Resource{Schema: attributes{"name": provides("machine", text(), "group"), "group": text()}}
}

func siteBackup() *schema.Resource {
	part := func(i int, checks ...schema.NetworkValidator) schema.Derived {
		return schema.Derived{From: []string{"machine_id"}, NetworkValidators: checks, Value: func(in schema.RuleInput) any {
			if parts := strings.Split(in.Get("machine_id").(string), "/"); len(parts) == 2 {
				return parts[i]
			}
			return nil
		}}
	}
	return &schema.Resource{
		Schema:  attributes{"name": text(), "machine_id": text()},
		Derived: map[string]schema.Derived{"group": part(0), "machine": part(1, siteMachines.Exists())},
	}
}

func siteNamespace() *schema.Resource {
	return &schema.Resource{Schema: attributes{"name": provides("namespace", text())}, Rules: []schema.Rule{siteJobs.Empty("name")}}
}
