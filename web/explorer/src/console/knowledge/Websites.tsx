import { RefreshCw, Trash2 } from "lucide-react";
import {
  DeleteWebsiteDocument,
  RefreshWebsiteDocument,
  SaveWebsiteDocument,
  type WebsiteFieldsFragment as Website,
} from "../../../generated";
import { mutate } from "../../data";
import {
  Button,
  confirm,
  Form,
  IconButton,
  Notice,
  Section,
  Select,
  TextField,
  Time,
  textOf,
  toastError,
} from "../../ui";
import { NameCell } from "../components";
import { formatInteger, plural } from "../format";

const SCHEDULES = new Map([
  [1, "Every hour"],
  [24, "Every day"],
  [168, "Every week"],
  [0, "Only by hand"],
]);

export function Websites(props: { collectionId: string; websites: Website[] }) {
  const { collectionId, websites } = props;
  async function add(values: FormData, form: HTMLFormElement) {
    const url = textOf(values, "url");
    await mutate(SaveWebsiteDocument, { input: { collectionId, url } });
    form.reset();
  }
  return (
    <Section title="Websites">
      {websites.length > 0 && (
        <ul className="stack plain-list" aria-label="Websites">
          {websites.map((site) => (
            <WebsiteRow key={site.id} collectionId={collectionId} site={site} />
          ))}
        </ul>
      )}
      <div className="add-website">
        <Form submit="Add website" onSubmit={add}>
          <TextField
            label="Address"
            name="url"
            inputMode="url"
            autoCapitalize="off"
            placeholder="https://example.com/help/"
            hint="Public pages at and below this address are read. A sitemap’s address works too."
            required
          />
        </Form>
      </div>
    </Section>
  );
}

function WebsiteRow({ collectionId, site }: { collectionId: string; site: Website }) {
  const { id, url, refreshHours: hours, progress, crawledAt } = site;
  const schedules = new Map([
    ...SCHEDULES,
    [hours, SCHEDULES.get(hours) ?? `Every ${hours} hours`],
  ]);
  const schedule = (refreshHours: number) =>
    mutate(SaveWebsiteDocument, { input: { collectionId, url, refreshHours } }).catch(toastError);
  const remove = () =>
    confirm({
      title: "Remove this website?",
      body: "Its pages are taken out of the collection.",
      action: "Remove",
      onConfirm: () => mutate(DeleteWebsiteDocument, { id }),
    });
  const state = progress
    ? `Reading: ${formatInteger(progress.visited)} of ${plural(progress.found, "page")} found so far`
    : crawledAt && (
        <>
          Checked <Time at={crawledAt} />
        </>
      );
  return (
    <li className="website">
      <NameCell name={url} detail={state} />
      <div className="row">
        <Select
          label={`Refresh schedule of ${url}`}
          hideLabel
          value={hours}
          onChange={(event) => schedule(Number(event.target.value))}
        >
          {[...schedules].map(([value, caption]) => (
            <option key={value} value={value}>
              {caption}
            </option>
          ))}
        </Select>
        <Button
          icon={RefreshCw}
          busy={!!progress}
          onClick={() => mutate(RefreshWebsiteDocument, { id }).catch(toastError)}
        >
          Refresh
        </Button>
        <IconButton icon={Trash2} label={`Remove ${url}`} onClick={remove} />
      </div>
      {site.problem && !progress && <Notice tone="warning">{site.problem}</Notice>}
    </li>
  );
}
