terraform {
  required_providers {
    local = { source = "hashicorp/local" }
  }
}

action "local_command" "greet" {
  count = 2

  config {
    command   = "echo"
    arguments = ["hello", count.index]
    stdin     = "first\nsecond\n"
  }
}

action "local_command" "bye" {
  config {
    command   = "echo"
    arguments = ["bye"]
  }
}

resource "terraform_data" "first" {
  input = "a"

  lifecycle {
    action_trigger {
      events  = [before_create]
      actions = [action.local_command.greet[0], action.local_command.greet[1]]
    }
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.bye]
    }
  }
}

resource "terraform_data" "second" {
  input = "b"

  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.bye]
    }
  }
}
