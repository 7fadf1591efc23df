/** The numbers behind the charts, for those who cannot see them or want exact values. */
import { useState, type ReactNode } from 'react';
import { Dialog } from '../widgets/Dialog';
import { useLab } from '../hooks';
import { chartTables, type Table } from './chart-tables';
import { Headings } from './Headings';

export function TablesButton(): ReactNode {
  const { store, live, transport } = useLab();
  const [tables, setTables] = useState<Table[]>();
  const open = (): void => {
    transport.pause();
    setTables(chartTables(store.getState(), live.getState()));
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
