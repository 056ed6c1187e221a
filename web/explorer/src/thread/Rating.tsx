import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import {
  type ThreadMessageFragment,
  ThreadRateDocument,
  type Rating as Value,
} from "../../generated";
import { client } from "../data";
import { Badge, Dialog, Form, IconButton, TextArea, textOf, toastError } from "../ui";
import { mayWrite, type Thread } from "./useThread";

export function Rating({ thread, reply }: { thread: Thread; reply: ThreadMessageFragment }) {
  const [commenting, setCommenting] = useState(false);

  async function rate(rating: Value | null, comment?: string) {
    const { rateReply } = await client.request(ThreadRateDocument, {
      id: reply.id,
      rating,
      comment,
    });
    thread.replace(rateReply);
    setCommenting(rating === "DOWN" && comment === undefined);
  }

  if (!mayWrite(thread)) {
    if (!reply.rating) return null;
    return reply.rating === "UP" ? (
      <Badge tone="success">
        <ThumbsUp /> Rated up
      </Badge>
    ) : (
      <Badge tone="danger">
        <ThumbsDown /> Rated down
      </Badge>
    );
  }

  const toggle = (value: Value) => ({
    "aria-pressed": reply.rating === value,
    onClick: () => rate(reply.rating === value ? null : value).catch(toastError),
  });
  return (
    <>
      <IconButton icon={ThumbsUp} label="Helpful" {...toggle("UP")} />
      <IconButton icon={ThumbsDown} label="Not helpful" {...toggle("DOWN")} />
      {commenting && (
        <Dialog title="What was wrong?" onClose={() => setCommenting(false)}>
          <Form submit="Save" onSubmit={(values) => rate("DOWN", textOf(values, "comment"))}>
            <TextArea
              label="Comment"
              name="comment"
              hint="Your rating is saved already."
              required
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
