# Settings that stop a service, beyond what the conventions know. See docs/risk-rules.md.
version: 1
rules:
  - id: throttled
    compare: number
    kind: outage
    severity: high
    says: refuses every call
    ratio: "0"
    endless: "-1"
    unset: "-1"
    attributes: >-
      reserved_concurrent_executions throttling_{rate,burst}_limit throttle{,_settings}.{rate,burst}_limit
      max_dispatches_per_second /spec.hard.{pods,cpu,memory}
  - id: drained
    compare: number
    kind: outage
    says: sends it no traffic
    attributes: capacity_scaler weighted_routing_policy.weight traffic_dial_percentage
    ratio: "0"
  - id: autoscaler-off
    compare: levels
    kind: outage
    says: stops growing with its load
    attributes: autoscaling_policy.mode
    levels: [ON ONLY_*, OFF]
  - id: ingestion-capped
    compare: number
    kind: outage
    says: stops taking data past a daily cap
    attributes: daily_quota_gb
    ratio: "0.2"
    endless: "-1"
    unset: "-1"
  - id: no-spare-during-rollout
    compare: number
    kind: outage
    says: lets a rollout stop every copy at once
    ratio: "0"
    attributes: deployment_minimum_healthy_percent min{,imum}_healthy_percent{,age} min_available
  - id: name-dropped
    compare: loses
    kind: outage
    says: stops answering to a name
    attributes: /aliases managed.domains /subject_alternative_names /dns_names
    except_types: "*_version"
  - id: backend-dropped
    compare: emptied
    kind: outage
    says: has nothing left to send traffic to
    types: >-
      google_compute_{,region_}backend_service aws_{ecs_service,autoscaling_group,route_table} azurerm_route_table
    attributes: /backend /load_balancer /target_group_arns /route
  - id: listener-stops-forwarding
    compare: levels
    kind: outage
    says: answers by itself, and forwards nothing
    types: aws_{lb,alb}_listener awscc_elasticloadbalancingv2_listener
    attributes: default_action{,s}.type
    levels: [forward, fixed-response]
  - id: evicting-taint
    compare: gains
    kind: outage
    says: evicts the pods that do not tolerate it
    attributes: taint{,s}.effect
    values: NO_EXECUTE NoExecute
  - id: route-to-nowhere
    compare: gains
    kind: outage
    says: drops the traffic
    types: azurerm_route{,_table}
    attributes: next_hop_type
    values: None
  - id: path-closed
    compare: guard
    kind: outage
    says: closes a path that traffic may rely on
    attributes: >-
      enable_dns_support private_dns_enabled allow_virtual_network_access use_remote_gateways allow_gateway_transit
      bgp_route_propagation_enabled private_ip_google_access
  - id: index-dropped
    compare: loses
    kind: outage
    says: fails the queries that use an index
    types: "*_dynamodb_*table"
    attributes: /global_secondary_index{,es}
    by: name index_name
  - id: private-path-closed
    compare: guard
    kind: outage
    says: closes a path that traffic may rely on
    attributes: /admin_enabled
    types: google_compute_interconnect{,_attachment}
    unset: "true"
  - {id: stream-off, compare: guard, kind: outage, says: stops the stream that others read, types: aws_dynamodb_table,
     attributes: /stream_enabled}
  - id: waf-blocks-all
    compare: emptied
    kind: outage
    says: blocks every request, since no rule allows one
    types: aws_wafv2_web_acl
    attributes: /default_action.allow
    unless: {/rule.action.allow: block, /rule.override_action: block, /rule_json: "?*"}
