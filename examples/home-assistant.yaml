# Home Assistant shows a notification at each misdeal, at any table. Add this to automations.yaml.
# It needs the MQTT integration, connected to the broker that the tables publish to. docs/reference/events.md has the steps.
- alias: Misdeal at a table
  mode: queued
  triggers:
    - trigger: mqtt
      topic: croupier/+/events
      qos: 1
      value_template: "{{ value_json.kind }}"
      payload: misdeal
  conditions:
    # A broker that has been away is sent what it missed, which is no longer news.
    - condition: template
      value_template: "{{ as_timestamp(now()) - as_timestamp(trigger.payload_json.time) < 60 }}"
  actions:
    - action: persistent_notification.create
      data:
        # An event that comes twice then makes one notification.
        notification_id: "croupier_{{ trigger.topic.split('/')[1] }}_{{ trigger.payload_json.id }}"
        title: "Misdeal in coup {{ trigger.payload_json.coup }}"
        message: "{{ trigger.payload_json.unruled | replace('_', ' ') }}"
