import { Select } from "../ui";

type Props = {
  agents: { id: string; name: string }[];
  value: string;
  onChange: (agentId: string) => void;
};

export function AgentSelect({ agents, value, onChange }: Props) {
  return (
    <Select
      label="Agent"
      hideLabel
      value={value}
      onChange={(event) => onChange(event.target.value)}
    >
      {agents.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
