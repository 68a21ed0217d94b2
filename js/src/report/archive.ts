// All pages of a report but the one that it opens on are compressed.
import type { Packed, ReportPage } from "../common/types";

/** Those pages, once their templates have been filled. */
export async function unpacked(packed: string): Promise<ReportPage[]> {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { parts, figures }: Packed = await new Response(stream).json();
  for (const [id, svgs] of Object.entries(figures)) {
    (document.getElementById(id) as HTMLTemplateElement).innerHTML = svgs;
  }
  return (parts.label ?? []).map((_, i) => {
    const fields = Object.entries(parts).map(([name, values]) => [name, values[i]]);
    return Object.fromEntries(fields) as ReportPage;
  });
}
