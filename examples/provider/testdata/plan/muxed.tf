resource "example_role" "ops" {
  name = "ops"
}

resource "example_key" "deploy" {
  name  = "deploy"
  owner = example_role.ops.name
}

resource "example_instance" "sound" {
  name  = "sound"
  image = "debian-13"
  key   = example_key.deploy.name
}

resource "example_key" "typo" {
  name  = "typo"
  owner = "nobody" # error: role "nobody" does not exist
}

resource "example_instance" "typo" {
  name  = "typo"
  image = "debian-13"
  key   = "${example_key.deploy.name}s" # error: key "deploys" does not exist ... Did you mean "deploy"?
}
