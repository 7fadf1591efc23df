/** The numbers behind the charts, for those who cannot see them or want exact values. */
import { useState, type ReactNode } from 'react';
import { Dialog } from '../widgets/Dialog';
import { useLab } from '../hooks';
import { chartTables, type Table } from './chart-tables';
import { Headings } from './Headings';

/** The room that a column of figures takes, and what the dialog and the first column leave of the window. */
const COLUMN_PX = 72;
const roomForColumns = (): number => Math.min(innerWidth, 1264) - 150;

/** A table that is too wide becomes several, each with the first column and an even share of the others. */
function narrowed({ caption, columns, rows }: Table, most: number): Table[] {
  const count = Math.ceil((columns.length - 1) / most);
  const each = Math.ceil((columns.length - 1) / count);
  return Array.from({ length: count }, (_, index) => {
    const share = (cells: readonly string[]): string[] =>
      cells.filter((_, at) => at === 0 || Math.floor((at - 1) / each) === index);
    return {
      caption: count > 1 ? `${caption} (${index + 1} of ${count})` : caption,
      columns: share(columns),
      rows: rows.map(share),
    };
  });
}

export function TablesButton(): ReactNode {
  const { store, live, transport } = useLab();
  const [tables, setTables] = useState<Table[]>();
  const open = (): void => {
    transport.pause();
    const most = Math.max(Math.floor(roomForColumns() / COLUMN_PX), 2);
    setTables(chartTables(store.getState(), live.getState()).flatMap((table) => narrowed(table, most)));
  };
  return (
    <>
      <button className="tables-button" title="The charts’ numbers" onClick={open}>
        Table
      </button>
      {tables && (
        <Dialog title="The charts as tables" wide onClose={() => setTables(undefined)}>
          {tables.map(({ caption, columns, rows }) => (
            <div key={caption} className="scroller" role="region" aria-label={caption} tabIndex={0}>
              <table className="range-table">
                <caption>{caption}</caption>
                <Headings names={columns} />
                <tbody>
                  {rows.map(([head, ...cells], row) => (
                    <tr key={row}>
                      <th scope="row">{head}</th>
                      {cells.map((cell, column) => (
                        <td key={column}>{cell}</td>
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          ))}
        </Dialog>
      )}
    </>
  );
}
