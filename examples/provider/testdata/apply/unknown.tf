resource "terraform_data" "later" {
  input = "missing"
}

resource "example_instance" "web" {
  name  = "web"
  image = terraform_data.later.output # error: image "missing" does not exist
  subnets = [
    "subnet-web",
    terraform_data.later.output, # error: "missing" ... subnets[1]
  ]
}

resource "example_instance" "rule" {
  name  = "rule"
  image = "debian-13"
  zone  = "north-a"
  type  = terraform_data.later.output # error: does not offer "missing"
}

data "example_instance_types" "deferred" {
  zone = terraform_data.later.output # error: zone "missing"
}

resource "example_validation" "later" {
  rule {
    condition = terraform_data.later.output == "present" # error: must be present
    message   = "it must be present"
  }
}

resource "probe_values" "whole" {
  whole_list = ["a", terraform_data.later.output, "c"] # error: saw []interface {}([a missing c])
}
