# Who may connect: firewall rules, and the lists of addresses on a service. See docs/risk-rules.md.
version: 1
rules:
  - id: security-group
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: aws_security_group aws_default_security_group awscc_ec2_security_group
    blocks: ingress security_group_ingress
    holder: /id
    sources: cidr_blocks ipv6_cidr_blocks cidr_ip cidr_ipv_6
    peers: security_groups prefix_list_ids self source_security_group_id source_prefix_list_id
    from_port: from_port
    to_port: to_port
    protocol: protocol ip_protocol
    ordinary_ports: $web_ports
  - id: security-group-rule
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: aws_security_group_rule aws_vpc_security_group_ingress_rule awscc_ec2_security_group_ingress
    outbound: {type: egress}
    holder: security_group_id group_id
    sources: cidr_blocks ipv6_cidr_blocks cidr_ipv4 cidr_ipv6 cidr_ip cidr_ipv_6
    peers: source_security_group_id referenced_security_group_id prefix_list_ids prefix_list_id source_prefix_list_id self
    from_port: from_port
    to_port: to_port
    protocol: protocol ip_protocol
    ordinary_ports: $web_ports
  - id: security-group-egress
    compare: firewall
    kind: exposure
    severity: low
    says: opens the firewall outwards
    types: aws_security_group aws_vpc_security_group_egress_rule awscc_ec2_security_group{,_egress}
    blocks: ["", egress, security_group_egress]
    when: {name: "", group_description: ""}
    outbound: {/id: "*"}
    holder: security_group_id /id
    sources: cidr_blocks ipv6_cidr_blocks cidr_ipv4 cidr_ipv6 cidr_ip cidr_ipv_6
    peers: security_groups referenced_security_group_id prefix_list_ids prefix_list_id self destination_security_group_id
    from_port: from_port
    to_port: to_port
    protocol: protocol ip_protocol
  # Such lists keep no state, so they must let answers in on high ports. A new one starts from allowing all.
  - id: network-acl
    compare: firewall
    kind: exposure
    says: opens the subnet's firewall
    types: aws_network_acl aws_default_network_acl
    blocks: ingress
    denies: {action: deny}
    holder: /id
    sources: cidr_block ipv6_cidr_block
    from_port: from_port
    to_port: to_port
    protocol: protocol
    ordinary_ports: $web_ports 1024-65535
  - id: network-acl-rule
    compare: firewall
    kind: exposure
    says: opens the subnet's firewall
    new: true
    types: aws_network_acl_rule
    denies: {rule_action: deny}
    outbound: {egress: "true"}
    holder: network_acl_id
    sources: cidr_block ipv6_cidr_block
    from_port: from_port
    to_port: to_port
    protocol: protocol
    ordinary_ports: $web_ports 1024-65535
  - id: lightsail-ports
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: aws_lightsail_instance_public_ports
    blocks: port_info
    sources: cidrs ipv6_cidrs
    from_port: from_port
    to_port: to_port
    protocol: protocol
    ordinary_ports: $web_ports

  - id: azure-security-rule
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: azurerm_network_security_group azurerm_network_security_rule
    blocks: ["", security_rule]
    when: {direction: "?*"}
    denies: {access: Deny}
    outbound: {direction: Outbound}
    holder: network_security_group_name /name
    sources: source_address_prefix source_address_prefixes
    peers: source_application_security_group_ids
    ports: destination_port_range destination_port_ranges
    protocol: protocol
    # An application gateway needs the high ones open to its manager.
    ordinary_ports: $web_ports 65200-65535
  - id: azure-firewall-rule
    compare: firewall
    kind: exposure
    severity: high
    says: forwards traffic from the internet
    new: true
    types: azurerm_firewall_nat_rule_collection azurerm_firewall_policy_rule_collection_group
    blocks: rule nat_rule_collection.rule
    sources: source_addresses
    peers: source_ip_groups
    ports: destination_ports
    ordinary_ports: $web_ports
  - id: azure-service-firewall
    compare: firewall
    kind: exposure
    severity: high
    says: opens the service's firewall
    new: true
    types: azurerm_*_firewall_rule
    holder: server_id synapse_workspace_id redis_cache_name server_name cluster_id mongo_cluster_id
    first_source: start_ip_address start_ip
    last_source: end_ip_address end_ip

  - id: google-firewall
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: google_compute_firewall
    blocks: allow
    unless: {/disabled: "true", /direction: EGRESS}
    holder: /network
    sources: /source_ranges
    peers: /source_tags /source_service_accounts
    targets: /target_tags /target_service_accounts
    empty_means: 0.0.0.0/0
    ports: ports
    protocol: protocol
    ordinary_ports: $web_ports
  - id: google-firewall-denial
    compare: firewall
    kind: exposure
    says: lifts a denial
    types: google_compute_firewall
    blocks: deny
    unless: {/disabled: "true", /direction: EGRESS}
    denies: {protocol: "*"}
    holder: /network
    sources: /source_ranges
    peers: /source_tags /source_service_accounts
    targets: /target_tags /target_service_accounts
    ports: ports
    protocol: protocol
  - id: google-firewall-policy
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: google_compute_{,network_,region_network_}firewall_policy_rule
    blocks: match.layer4_configs
    unless: {/disabled: "true", /direction: EGRESS, /action: goto_next}
    denies: {/action: deny}
    holder: /firewall_policy
    sources: /match.src_ip_ranges
    ports: ports
    protocol: ip_protocol
    ordinary_ports: $web_ports

  - id: google-firewall-policy-rules
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: google_compute_*firewall_policy_with_rules
    blocks: rule
    unless: {disabled: "true", direction: EGRESS, action: goto_next}
    denies: {action: deny}
    sources: match.src_ip_ranges
    ports: match.layer4_config.ports
    ordinary_ports: $web_ports
  - id: azure-admin-rule
    compare: firewall
    kind: exposure
    severity: high
    says: opens the firewall
    new: true
    types: azurerm_network_manager_admin_rule
    denies: {action: Deny}
    outbound: {direction: Outbound}
    holder: admin_rule_collection_id
    sources: source.address_prefix
    ports: destination_port_ranges
    protocol: protocol
    ordinary_ports: $web_ports

  - {id: any-peer, compare: emptied, kind: exposure, says: lets every pod and address in,
     types: "kubernetes_network_policy{,_v1}", attributes: spec.ingress.from, when: {/spec.ingress: block}}
  - {id: unpoliced-direction, compare: loses, kind: exposure, says: stops limiting that direction,
     types: "kubernetes_network_policy{,_v1}", attributes: spec.policy_types}

  # With an empty list, these let everyone in.
  - id: allowed-addresses
    compare: addresses
    kind: exposure
    severity: high
    says: lets in
    new: true
    attributes: >-
      authorized_ip_ranges master_authorized_networks_config ip_range_filter load_balancer_source_ranges
      {,scm_}ip_restriction ip_security_restriction public_access_cidrs
    unless: {action: Deny}
    empty_means: 0.0.0.0/0
  - id: listed-addresses
    compare: addresses
    kind: exposure
    severity: high
    new: true
    says: lets in
    attributes: >-
      authorized_networks ip_rule ip_rules inbound_ip_rule allowed_ip_{addresses,cidr_ranges,range,ranges} allowed_ips
      permitted_ip_ranges cidr_allow_list allowed_caller_ip_address_range from.ip_block.cidr *whitelist_source_range
      ip_filter ip_filter_rule whitelist_cidr trusted_address_ranges authorized_external_networks source_ip_config.cidrs
    unless: {action: Deny}
  - id: address-set
    compare: addresses
    kind: exposure
    says: now takes in
    types: >-
      aws{,cc}_wafv2_ip_set aws_ec2_managed_prefix_list{,_entry} awscc_ec2_prefix_list azurerm_ip_group
      google_app_engine_firewall_rule
    attributes: /addresses /entry /entries /cidrs /cidr /source_range
    unless: {action: Deny, name: "*block* *deny* *ban*"}
