resource "terraform_data" "later" {}

locals {
  unknown = terraform_data.later.id
}

resource "probe_values" "zeros" {
  text   = ""    # error: saw string()
  flag   = false # error: saw bool(false)
  number = 0     # error: saw int(0)
}

resource "probe_values" "unset" {
  text = null
}

resource "probe_default" "unset" {} # error: saw string(standard)

resource "probe_values" "unknown" {
  text   = local.unknown
  number = length(local.unknown)
  list   = split(",", local.unknown)
  set    = split(",", local.unknown)
  map    = { (local.unknown) = "v" }
}

resource "probe_values" "elements" {
  list = [
    "a", # error: saw string(a) ... list[0]
    local.unknown,
    "c", # error: saw string(c) ... list[2]
  ]
  set = [ # error: saw string(y) ... set["y"] # error: saw string(z) ... set["z"]
    "z",
    local.unknown,
    "y",
  ]
  map = { # error: saw string(v) ... map["k"] # error: saw string(dotted) ... map["a.b"]
    "k"   = "v"
    "u"   = local.unknown
    "a.b" = "dotted"
  }
}

resource "probe_values" "wholly_known" {
  whole_list = ["a", "b"]  # error: saw []interface {}([a b])
  whole_set  = ["a"]       # error: saw []interface {}([a])
  whole_map  = { k = "v" } # error: saw map[string]interface {}(map[k:v])
}

resource "probe_values" "partly_known" {
  whole_list = ["a", local.unknown]
  whole_set  = ["a", local.unknown]
  whole_map  = { k = "v", u = local.unknown }
}
